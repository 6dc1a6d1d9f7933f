import pytest

from earskim.assistant.dialogue import Assistant
from evaluation.browse_user import User, local_tab
from tests.assistant.sites import running_sites


@pytest.fixture(scope="package")
def tab():
    with local_tab() as opened:
        yield opened


@pytest.fixture
def sites():
    with running_sites() as running:
        yield running


@pytest.fixture
def user(tab):
    talking = User(Assistant(tab))
    yield talking
    print(*talking.transcript, sep="\n")
    talking.say("cancel")


@pytest.fixture
def visit(user, sites):
    """Opens markup as a page, and gives what was said of it."""

    def open_(markup):
        sites.pages["/page"] = markup
        return user.open(f"{sites.address}/page")

    return open_
