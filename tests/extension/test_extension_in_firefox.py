import json
import os
import subprocess

from evaluation.extension_desktop import FASTER, MENU, RECORDER, TOGGLE, press, screen, serving, set_up
from scripts.check import ROOT
from tests.extension.firefox import firefox
from tests.extension.pages import FERRY, SAFETY, TICKETS, is_skim_of, page_of
from tests.reader.listener import eventually


def test_web_ext_finds_nothing_wrong(tmp_path):
    environment = {"HOME": str(tmp_path), "PATH": os.environ["PATH"], "NO_UPDATE_NOTIFIER": "1"}
    command = [ROOT / "node_modules/.bin/web-ext", "lint", "--output=json", "-s", set_up("firefox", environment)]
    report = json.loads(subprocess.run(command, env=environment, capture_output=True, check=False).stdout)
    assert report["errors"] + report["warnings"] + report["notices"] == []


def test_firefox_skims_speeds_up_emphasises_and_restores():
    shadow = f"<div id=host><template shadowrootmode=open><p>{TICKETS}</p></template></div>"
    with screen() as environment, serving() as site, firefox(environment, site) as browser:
        browser.call("Addon:Install", path=str(set_up("firefox", environment, "earskim.xpi")), temporary=True)
        frame = f"<iframe src={site.add(page_of(f'<p>{SAFETY}</p>'))}></iframe>"
        page = page_of(f"<script>{RECORDER}</script><h1>Guide</h1><p id=a>{FERRY}</p>{shadow}{frame}")
        browser.call("WebDriver:Navigate", url=site.add(page))

        def texts():
            roots = "[document, window.host.shadowRoot, window.frames[0].document]"
            return browser.evaluate(f"return {roots}.map((root) => root.querySelector('p').textContent)")

        def hears(*chords):
            before = len(browser.evaluate("return window.said"))
            for chord in chords:
                press(environment, chord)
            return eventually(lambda: browser.evaluate("return window.said")[before:])

        markup = "return document.documentElement.outerHTML"
        before = browser.evaluate(markup)
        assert hears(TOGGLE) == ["Speed 2."]
        eventually(lambda: all(map(is_skim_of, texts(), (FERRY, TICKETS, SAFETY))), texts)
        assert hears(FASTER) == ["Speed 3."]
        assert hears(TOGGLE) == ["Full text."]
        eventually(lambda: texts() == [FERRY, TICKETS, SAFETY] and browser.evaluate(markup) == before)

        press(environment, MENU)
        eventually(lambda: browser.focus_in_other_window() == "speak")
        assert hears(*["Tab"] * 4, "Return") == ["Speed 3, words emphasised."]
        assert texts() == [FERRY, TICKETS, SAFETY]
        assert browser.evaluate("return CSS.highlights.get('earskim').size") > 3
