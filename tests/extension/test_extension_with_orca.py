"""What the real Orca says on a page that the extension has skimmed, with Orca's usual keys."""

from evaluation.extension_desktop import FASTER, MENU, TOGGLE, chromium, set_up
from tests.extension.pages import FERRY, SAFETY, TICKETS, is_skim_of, page_of, text_of, words
from tests.orca import desktop_with_orca

GUIDE = page_of(
    f"<h1>Harbour guide</h1><p>{FERRY}</p><h2>Tickets</h2><p id=b>{TICKETS}</p>"
    f"<h2>Safety</h2><p>{SAFETY} See the <a href=#>full list of the rules</a>.</p><style>p {{ font-size: 9px }}</style>"
)


def test_orca_reads_the_skim_keeps_its_place_and_hears_each_change_once():
    with desktop_with_orca() as orca:
        extension = set_up("chrome", orca.environment)
        with chromium(orca.environment, extension, "--force-renderer-accessibility") as window:
            orca.waits_for(lambda: window.open(GUIDE), "Harbour guide")
            orca.press("Control_L")
            page = window.page
            for _ in range(2):
                orca.hears("Control_L+Home", "Harbour guide heading")
                break
            assert orca.hears("h", "Tickets") == "Tickets heading level 2."

            assert orca.hears(TOGGLE, "Speed").removeprefix("Starting earskim. ") == "Speed 2."
            skim = orca.hears("Down", "No refunds")
            assert words(skim) == words(text_of(page, "#b"))
            assert is_skim_of(skim, TICKETS)

            assert orca.hears(FASTER, "Speed") == "Speed 3."
            assert orca.hears("Down", "Safety") == "Safety heading level 2."
            assert "full list of the rules link" in orca.hears("Down", "rules")

            assert orca.hears(TOGGLE, "Full") == "Full text."
            assert orca.hears("Up", "Safety") == "Safety heading level 2."
            assert orca.hears("Up", "green hut") == TICKETS

            assert "Speak from here, or stop push button" in orca.hears(MENU, "Speak from here")
            orca.hears("Tab", "Skim, or go back")
            assert orca.hears("Return", "Speed 3.").count("Speed 3.") == 1

            page.goto("chrome://version")
            orca.waits_for(TOGGLE, "The browser does not let extensions read this page")
