"""Downloads the real recogniser once, of 127 MB, into pytest's cache."""

import pytest

from earskim.assistant.hearing.fetching import fetch_recogniser
from earskim.assistant.hearing.recogniser import Recogniser
from evaluation import hearing_room


@pytest.fixture(scope="session")
def recogniser_folder(request):
    if not (folder := request.config.cache.mkdir("hearing") / "recogniser").is_dir():
        fetch_recogniser(folder)
    return folder


@pytest.fixture(scope="module")
def recogniser(recogniser_folder):
    return Recogniser(recogniser_folder)


@pytest.fixture
def room(tmp_path):
    with hearing_room.room(tmp_path) as made:
        yield made
