"""The extension's own voice. The engine plays it, so it is alike in every browser, and never a remote voice."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from typing_extensions import TypedDict

from earskim.errors import EarskimError, OptionError
from earskim.folders import data_folder
from earskim.render.utf16 import Utf16, well_formed
from earskim.server.storage.database import Database
from earskim.server.storage.settings import read_settings
from earskim.speech.narration import Line
from earskim.speech.saying import check_rate
from earskim.speech.speaker import open_speaker
from earskim.speech.utterance import Utterance
from earskim.speech.voices import DEFAULT_VOICE, check_voice

_SECONDS_AHEAD = 5
_IDLE_SECONDS = 0.02


class Heard(TypedDict):
    has_ended: bool
    place: int | None
    """The last word that began to sound, in UTF-16 units of all the lines' text joined."""


class Speech(NamedTuple):
    lines: Sequence[Line]
    words_per_minute: float


def speech_of(lines: Sequence[object], words_per_minute: float) -> Speech:
    def line_of(given: object) -> Line:
        match given:
            case {"text": str(text), "language": str(language), "is_skim": bool(is_skim)}:
                return Line(well_formed(text), language, is_skim=is_skim)
        raise OptionError("A line to be spoken is not in the form that the engine knows.")

    check_rate(words_per_minute)
    return Speech([*map(line_of, lines)], words_per_minute)


def _voice() -> str:
    """The one that was chosen in the reader, if it is still there."""
    with suppress(EarskimError):
        check_voice(voice := str(read_settings(Database(data_folder())).get("voice", DEFAULT_VOICE)))
        return voice
    return DEFAULT_VOICE


def _parts(speech: Speech) -> Iterator[tuple[Utterance, list[int]]]:
    voice, starts = _voice(), accumulate((len(line.text) for line in speech.lines), initial=0)
    for line, start in zip(speech.lines, starts, strict=False):
        places = [*range(start, start + len(line.text))]
        yield from ((part, places) for part in line.spoken(voice, speech.words_per_minute))


def read_aloud(speech: Speech, hush: threading.Event) -> Heard:
    """Returns at the end, or as soon as `hush` is set."""
    if hush.is_set():
        return Heard(has_ended=False, place=None)
    parts, is_playing = _parts(speech), False
    try:
        with open_speaker() as speaker:
            is_playing = True
            while not hush.is_set():
                if speaker.seconds_waiting() < _SECONDS_AHEAD and (part := next(parts, None)):
                    speaker.add(*part)
                elif speaker.has_finished():
                    break
                else:
                    hush.wait(_IDLE_SECONDS)
            place = speaker.clear()
    except EarskimError as error:
        # The speaker's own message gives advice for the command line.
        raise error if is_playing else EarskimError("No sound device can be opened.") from None
    units = Utf16("".join(line.text for line in speech.lines)).to_units
    return Heard(has_ended=not hush.is_set(), place=None if place is None else units(place))
