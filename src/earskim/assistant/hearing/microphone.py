"""The microphone, and the last few seconds that it heard. They are in memory only."""

import threading
import time
from collections.abc import Generator

import miniaudio
import numpy as np

from earskim.assistant.hearing.recogniser import SAMPLE_RATE, Sound
from earskim.errors import EarskimError
from earskim.speech.speaker import BACKENDS, without_library_chatter

_KEPT_SECONDS = 10
_PERIOD_MS = 20
_LONGEST_STALL_SECONDS = 3


class Microphone:
    """It stays open, because opening takes time and makes a Bluetooth headset change its mode."""

    def __init__(self) -> None:
        self.position = 0
        """Samples heard so far."""
        self._recent = bytearray()
        self._lock = threading.Lock()
        self._last_heard = time.monotonic()
        next(sink := self._sink())
        try:
            with without_library_chatter():
                self._device = miniaudio.CaptureDevice(
                    nchannels=1,
                    sample_rate=SAMPLE_RATE,
                    buffersize_msec=_PERIOD_MS,
                    backends=BACKENDS,
                    app_name="earskim",
                )
                self._device.start(sink)
        except miniaudio.MiniaudioError as error:
            raise EarskimError("No microphone can be opened.") from error

    def _sink(self) -> Generator[None, bytes, None]:
        """Runs on the device's thread."""
        while True:
            block = bytes((yield))
            with self._lock:
                self._recent += block
                del self._recent[: -2 * SAMPLE_RATE * _KEPT_SECONDS]
                self.position += len(block) // 2
                self._last_heard = time.monotonic()

    @property
    def has_stalled(self) -> bool:
        return time.monotonic() - self._last_heard > _LONGEST_STALL_SECONDS

    def since(self, position: int) -> tuple[Sound, int]:
        """As much as is still kept, and the position that it reaches."""
        with self._lock:
            heard = self._recent[max(0, len(self._recent) - 2 * (self.position - position)) :]
            return (np.frombuffer(heard, np.int16) / 32768).astype(np.float32), self.position

    def last(self, seconds: float) -> tuple[Sound, int]:
        return self.since(self.position - round(seconds * SAMPLE_RATE))

    def close(self) -> None:
        self._device.close()
