"""Hears "stop" while the voice speaks. Nothing heard here reaches the dialogue, so at worst the voice falls silent."""

import numpy as np

from earskim.assistant.english.spoken import SOUNDS_LIKE_STOP, STOP
from earskim.assistant.hearing.echo import without_echo
from earskim.assistant.hearing.loudness import FRAMES_A_SECOND, measure, threshold
from earskim.assistant.hearing.recogniser import SAMPLE_RATE, Recogniser, Sound

STEP_SECONDS = 0.15
ROOM_SECONDS = 3
OWN_WORDS_SECONDS = 2.5
"""The sound that is recognised, a long word, and the delay of wireless loudspeakers."""
_LEAST_CONFIDENCE = 0.22
_LEAST_LEFT = 0.2


def hears_stop(recogniser: Recogniser, room: Sound, played: Sound, own_words: str) -> bool:
    """Whether the last second of `room` holds a "stop" that the voice, in saying `own_words`, cannot account for."""
    if not _has_sound(room):
        return False
    rest = without_echo(room, played)
    # What is left of the voice is far fainter than it was, and what is left of the user is not.
    if np.std(rest[-SAMPLE_RATE:]) < _LEAST_LEFT * np.std(room[-SAMPLE_RATE:]) or SOUNDS_LIKE_STOP.search(own_words):
        return False
    text, confidence = recogniser.transcribe(rest[-SAMPLE_RATE:], ["Stop"])
    return bool(STOP.search(text)) and confidence > _LEAST_CONFIDENCE


def _has_sound(room: Sound) -> bool:
    levels = measure(room)[0]
    limit = threshold(levels)
    return sum(level > limit for level in levels[-FRAMES_A_SECOND // 2 :]) >= 5
