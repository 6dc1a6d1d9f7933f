"""What the real Orca says on a page that the extension has skimmed, with Orca's usual keys."""

from contextlib import ExitStack

from evaluation.extension_desktop import FASTER, MENU, TOGGLE, flags_for, running, serving, set_up
from tests.chromium import chromium_path
from tests.extension.pages import FERRY, SAFETY, TICKETS, is_skim_of, page_of
from tests.orca import desktop_with_orca

# So small that each paragraph is one line.
GUIDE = page_of(
    f"<style>p {{ font-size: 7px }}</style><h1>Harbour guide</h1><p>{FERRY}</p><h2>Tickets</h2><p>{TICKETS}</p>"
    f"<h2>Safety</h2><p>{SAFETY} See the <a href=#>full list of the rules</a>.</p>"
    "<button onclick=\"done.append(/green hut beside/.test(document.body.innerText) ? 'Quoted in full.' : 'Quoted.')\">"
    "Reply</button><p id=done aria-live=polite></p>"
)


def test_orca_reads_the_skim_keeps_its_place_and_hears_each_change_once():
    with desktop_with_orca() as orca, serving() as site, ExitStack() as stack:
        # Not through Playwright, whose pages never lose the focus, and so never tell Orca that they have it again.
        profile = f"--user-data-dir={orca.environment['XDG_CONFIG_HOME']}/chromium"
        flags = [*flags_for(set_up("chrome", orca.environment)), profile, "--no-sandbox", "--password-store=basic"]
        command = [chromium_path(), *flags, "--force-renderer-accessibility", site.add(GUIDE)]
        orca.waits_for(lambda: stack.enter_context(running(command, orca.environment)), "Page has 3 headings")
        orca.hears("ctrl+Home", "Harbour guide")
        # Whatever Orca says beyond what is waited for shows up in all that it said.
        start, heard = len(orca.said), []

        def hears(chord, wanted):
            heard.append(orca.waits_for(chord, wanted))
            return heard[-1]

        assert hears("h", "level 2") == "Tickets heading level 2."
        assert hears(TOGGLE, "Speed").removeprefix("Starting earskim. ") == "Speed 2."
        assert is_skim_of(hears("Down", "No refunds"), TICKETS)

        # The cursor is in the paragraph that changes.
        assert hears(FASTER, "Speed") == "Speed 3."
        assert hears("Down", "level 2") == "Safety heading level 2."
        assert "full list of the rules" in hears("k", "link")

        # The full text is lent to the button's script, unheard.
        hears("b", "push button")
        assert hears("Return", "Quoted").removeprefix("Reply push button. ") == "Quoted in full."

        assert hears(TOGGLE, "Full") == "Full text."
        assert hears("shift+h", "level 2") == "Safety heading level 2."
        heard.append(orca.hears("Up", "green hut"))
        assert heard[-1] == TICKETS
        assert " ".join(orca.said[start:]) == " ".join(heard)

        orca.hears(MENU, "earskim menu")
        orca.waits_for("Tab", "push button")
        orca.waits_for("Escape", "Harbour guide")
        assert orca.hears(TOGGLE, "Speed").count("Speed 3.") == 1

        orca.waits_for("ctrl+t", "New Tab")
        orca.waits_for(TOGGLE, "The browser does not let extensions read this page")
