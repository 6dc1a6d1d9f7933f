"""Hears "stop" while the voice speaks. Nothing heard here reaches the dialogue, so at worst the voice falls silent."""

from earskim.assistant.english.spoken import SOUNDS_LIKE_STOP, STOP
from earskim.assistant.hearing.loudness import FRAMES_A_SECOND, measure, threshold
from earskim.assistant.hearing.recogniser import SAMPLE_RATE, Recogniser, Sound

STEP_SECONDS = 0.15
ROOM_SECONDS = 3
OWN_WORDS_SECONDS = 2.5
"""The sound that is recognised, a long word, and the delay of wireless loudspeakers."""
_LEAST_CONFIDENCE = 0.3


def hears_stop(recogniser: Recogniser, room: Sound, own_words: str) -> bool:
    """Whether the last second of `room` holds a "stop" that the voice, in saying `own_words`, cannot account for."""
    levels = measure(room)[0]
    limit = threshold(levels)
    if SOUNDS_LIKE_STOP.search(own_words) or sum(level > limit for level in levels[-FRAMES_A_SECOND // 2 :]) < 5:
        return False
    text, confidence = recogniser.transcribe(room[-SAMPLE_RATE:])
    return bool(STOP.search(text)) and confidence > _LEAST_CONFIDENCE
