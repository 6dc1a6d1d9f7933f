import json

import pytest

from evaluation.extension_desktop import ALLOWED_SITE, chromium, screen, set_up
from evaluation.sound_server import sound_server
from tests.extension.pages import SPY


@pytest.fixture(scope="package")
def sound():
    with sound_server() as server:
        yield server


@pytest.fixture(scope="package")
def shared_window(sound):
    with screen() as environment:
        environment["PULSE_SERVER"] = sound.environment["PULSE_SERVER"]
        extension = set_up("chrome", environment)
        # What the menu's button asks for. The browser's own question cannot be answered from here.
        manifest = json.loads((extension / "manifest.json").read_text())
        manifest.setdefault("host_permissions", []).append(f"http://{ALLOWED_SITE}/*")
        (extension / "manifest.json").write_text(json.dumps(manifest))
        with chromium(environment, extension) as opened:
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
