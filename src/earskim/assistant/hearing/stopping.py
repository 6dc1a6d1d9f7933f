"""Hears "stop" while the voice speaks. Nothing heard here reaches the dialogue, so at worst the voice falls silent."""

import numpy as np

from earskim.assistant.english.spoken import SOUNDS_LIKE_STOP, STOP
from earskim.assistant.hearing.echo import without_echo
from earskim.assistant.hearing.loudness import FRAME, measure, threshold
from earskim.assistant.hearing.recogniser import SAMPLE_RATE, Recogniser, Sound

STEP_SECONDS = 0.15
ROOM_SECONDS = 3
OWN_WORDS_SECONDS = 2.3
"""The sound that is recognised, a long word, and the delay of wireless loudspeakers."""
_WORD_SECONDS = 0.7
_LEAST_CONFIDENCE = 0.22
_LEAST_LEFT = 0.2


def hears_stop(recogniser: Recogniser, room: Sound, played: Sound, own_words: str, new_seconds: float = 0) -> bool:
    """Whether `room` ends with a "stop" that the voice, in saying `own_words`, cannot account for.

    `new_seconds` have passed since the last look, and on a slow computer they can hold the whole word.
    """
    window = round(max(1, new_seconds + _WORD_SECONDS) * SAMPLE_RATE)
    levels = measure(room)[0]
    limit = threshold(levels)
    if SOUNDS_LIKE_STOP.search(own_words) or sum(level > limit for level in levels[-window // FRAME :]) < 5:
        return False
    rest = without_echo(room, played)[-window:]
    # What is left of the voice is far fainter than it was, and what is left of the user is not.
    if np.std(rest) < _LEAST_LEFT * np.std(room[-window:]):
        return False
    text, confidence = recogniser.transcribe(rest, ["Stop"])
    return bool(STOP.search(text)) and confidence > _LEAST_CONFIDENCE
