import itertools

import pytest

from tests.gateway.origin import NIGHT_TRAINS, running_gateway, serving_origin

_NUMBERS = itertools.count()


@pytest.fixture(scope="session")
def origin():
    with serving_origin() as site:
        site.pages["/"] = NIGHT_TRAINS
        yield site


@pytest.fixture(scope="session")
def second_origin():
    with serving_origin() as site:
        yield site


@pytest.fixture(scope="session")
def gateway(origin, second_origin):
    with running_gateway(origin.address, second_origin.address) as running:
        yield running


@pytest.fixture
def stranger():
    """A site that the gateway was not started with."""
    with serving_origin() as site:
        site.pages["/"] = "<p>A secret."
        yield site


@pytest.fixture
def publish(origin):
    """Puts a page on the origin, at a path that no cache has seen."""

    def at_new_path(answer):
        origin.pages[path := f"/pages/{next(_NUMBERS)}"] = answer
        return path

    return at_new_path
