import pytest

from evaluation.extension_desktop import chromium, screen, set_up
from evaluation.sound_server import sound_server
from tests.extension.pages import SPY


@pytest.fixture(scope="module")
def sound():
    with sound_server() as server:
        yield server


@pytest.fixture(scope="module")
def shared_window(sound):
    with screen() as environment:
        environment["PULSE_SERVER"] = sound.environment["PULSE_SERVER"]
        with chromium(environment, set_up("chrome", environment)) as opened:
            opened.worker.evaluate(SPY)
            yield opened


@pytest.fixture
def window(shared_window):
    """With the extension's first settings, and no record of what it has sent."""
    shared_window.worker.evaluate("sent.length = 0, chrome.storage.local.clear()")
    yield shared_window
    for other in shared_window.context.pages:
        if other != shared_window.page:
            other.close()
