"""The engine or the background script ends midway. This file comes last, since the driver then loses that script."""

import os
import signal
from pathlib import Path

import pytest

from evaluation.extension_desktop import ALLOWED_SITE, FASTER, TOGGLE, note_engine_id
from tests.extension.pages import FERRY, SAFETY, TICKETS, becomes_skim, choose, page_of, text_of


def end_background_script(window):
    """As the browser may at any time. The engine ends with it."""
    session = window.context.new_cdp_session(window.page)
    session.send("ServiceWorker.enable")
    session.send("ServiceWorker.stopAllWorkers")
    session.detach()


@pytest.fixture
def launcher(window):
    (program,) = Path(window.environment["HOME"]).rglob("engine-for-chrome.sh")
    working = program.read_text()
    yield program
    program.write_text(working)
    program.chmod(0o700)


def test_a_dead_engine_gets_a_reason_and_a_new_one_and_an_allowed_frame_is_skimmed(window, launcher):
    noted = note_engine_id(window.environment)
    working = launcher.read_text()
    frame = window.site.add(page_of(f"<p id=a>{SAFETY}</p>"), host=ALLOWED_SITE)
    page = window.open(page_of(f"<p id=a>{FERRY}</p><iframe name=one src={frame}></iframe>"))
    before = page.inner_html("body")
    end_background_script(window)
    launcher.unlink()
    assert window.hears(TOGGLE).startswith("The earskim engine is not working.")
    launcher.write_text("#!/bin/sh\nexit 1\n")
    launcher.chmod(0o700)
    assert window.hears(TOGGLE).startswith("The earskim engine is not working.")
    assert page.inner_html("body") == before

    launcher.write_text(working.replace("\n", "\nunset PULSE_SERVER\n", 1))
    assert window.hears(TOGGLE) == "Speed 2."
    becomes_skim(page.frame("one"), "#a", SAFETY)
    choose(window, "Speak from here")
    assert window.wait_for_message(3) == "No sound device can be opened."

    # It dies with a request in hand.
    engine = int(noted.read_text())
    launcher.write_text(working)
    os.kill(engine, signal.SIGSTOP)
    try:
        page.evaluate("text => { a.textContent = text }", TICKETS)
        page.wait_for_timeout(500)
    finally:
        os.kill(engine, signal.SIGKILL)
    becomes_skim(page, "#a", TICKETS)

    end_background_script(window)
    assert window.hears(FASTER) == "Speed 3."
    page.evaluate("text => { a.textContent = text }", SAFETY)
    becomes_skim(page, "#a", SAFETY)
    window.hears(TOGGLE)
    assert text_of(page, "#a") == SAFETY
