"""Takes what the loudspeakers played out of what the microphone heard.

It is fitted afresh to each few seconds, so it keeps no state that a moved laptop or a changed device could spoil.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from earskim.assistant.hearing.recogniser import SAMPLE_RATE, Sound

_SIZE, _HOP = 512, 256
_WINDOW = np.sin(np.pi * (np.arange(_SIZE) + 0.5) / _SIZE).astype(np.float32)
_TAPS = 10
"""Hops of the room's echo that are modelled."""
_LONGEST_DELAY = SAMPLE_RATE * 6 // 5
_LEAST_PEAK = 10
"""In standard deviations of the correlation. With headphones there is no such peak."""
_LEFT_OVER = 0.15
"""The share of the echo that is taken to survive subtraction, through distortion and a long reverberation."""


def _delay(heard: Sound, played: Sound) -> int | None:
    size = 1 << (len(heard) + _LONGEST_DELAY).bit_length()
    cross = np.fft.rfft(heard, size) * np.fft.rfft(played, size).conj()
    likeness = np.abs(np.fft.irfft(cross / (np.abs(cross) + 1e-6))[:_LONGEST_DELAY])
    return int(likeness.argmax()) if likeness.max() > _LEAST_PEAK * np.sqrt(np.mean(likeness**2)) else None


def _spectra(sound: Sound) -> NDArray[np.complex64]:
    """Frequency by time."""
    return np.fft.rfft(sliding_window_view(np.pad(sound, _HOP), _SIZE)[::_HOP] * _WINDOW).T.astype(np.complex64)


def without_echo(heard: Sound, played: Sound) -> Sound:
    """Both end at about the same moment."""
    heard = heard[len(heard) % _HOP :]
    played = np.pad(played, (len(heard), 0))[len(played) :]
    if len(heard) < _TAPS * _HOP or (delay := _delay(heard, played)) is None:
        return heard
    mixed, own = _spectra(heard), _spectra(np.pad(played, (delay, 0))[: len(heard)])
    taps = sliding_window_view(np.pad(own, ((0, 0), (_TAPS - 2, 1))), _TAPS, axis=1).copy()
    rest = mixed
    for _ in range(2):
        # Least squares at each frequency, with little weight on the moments when the user speaks.
        power = np.abs(rest) ** 2
        weighted = (taps.conj() / (power + power.mean(axis=1, keepdims=True) / 10 + 1e-9)[..., None]).mT
        gram = weighted @ taps
        gram += (1e-4 * np.trace(gram, axis1=1, axis2=2)[:, None, None] + 1e-9) * np.eye(_TAPS, dtype=np.float32)
        echo = (taps @ np.linalg.solve(gram, weighted @ mixed[..., None]))[..., 0]
        rest = mixed - echo
    kept = np.maximum(1 - (_LEFT_OVER * np.abs(echo) / (np.abs(rest) + 1e-9)) ** 2, 0.1)
    frames = np.fft.irfft((rest * kept).T) * _WINDOW
    cleaned: Sound = (frames[:-1, _HOP:] + frames[1:, :_HOP]).ravel().astype(np.float32)
    return cleaned
