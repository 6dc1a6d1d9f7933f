"""Tells sound from the room's steady noise and from our own tone, a frame at a time."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from earskim.assistant.hearing.recogniser import SAMPLE_RATE, Sound

FRAMES_A_SECOND = 50
FRAME = SAMPLE_RATE // FRAMES_A_SECOND
TONE_HERTZ = 1500
_FAINTEST_DECIBELS = -60
_ABOVE_ROOM_DECIBELS = 7
_ROOM_FRAMES = 4 * FRAMES_A_SECOND

_HERTZ = np.fft.rfftfreq(FRAME, 1 / SAMPLE_RATE)
_IN_TONE = abs(_HERTZ - TONE_HERTZ) <= 200
_IN_SPEECH = (_HERTZ >= 150) & ~_IN_TONE
_WINDOW = np.hanning(FRAME) / FRAME * 2.3  # so that a level is in decibels of full scale


def measure(sound: Sound) -> tuple[list[float], list[bool]]:
    """For each whole frame, its level without the tone, and whether it is the tone alone."""
    frames = sound[: len(sound) // FRAME * FRAME].reshape(-1, FRAME)
    power = np.abs(np.fft.rfft(frames * _WINDOW)) ** 2
    speech, tone = _decibels(power[:, _IN_SPEECH]), _decibels(power[:, _IN_TONE])
    return speech.tolist(), (tone > np.maximum(speech + 12, _FAINTEST_DECIBELS)).tolist()


def _decibels(power: NDArray[np.float64]) -> NDArray[np.float64]:
    decibels: NDArray[np.float64] = 10 * np.log10(power.sum(axis=1) + 1e-12)
    return decibels


def threshold(levels: Sequence[float]) -> float:
    """The level that stands out from the room, whose own level is that of the quietest recent frames."""
    recent = sorted(levels[-_ROOM_FRAMES:]) or [-np.inf]
    return max(recent[len(recent) // 10] + _ABOVE_ROOM_DECIBELS, _FAINTEST_DECIBELS)
