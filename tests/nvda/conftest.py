import pytest

from earskim.addons.nvda import write_addon
from tests.nvda.stand_in import Nvda


@pytest.fixture(scope="session")
def addon(tmp_path_factory):
    path = tmp_path_factory.mktemp("addon") / "earskim.nvda-addon"
    write_addon(path)
    return path


@pytest.fixture(scope="session")
def nvda(addon, tmp_path_factory):
    """Shared, so that the engine starts once."""
    running = Nvda(addon, tmp_path_factory.mktemp("nvda"))
    yield running
    running.plugin.terminate()


@pytest.fixture
def fresh_nvda(addon, tmp_path):
    running = Nvda(addon, tmp_path / "nvda")
    yield running
    running.plugin.terminate()
