"""The sound device, which plays a queue of sound and knows which word it has reached."""

import os
import threading
import time
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import contextmanager

import miniaudio
import numpy as np

from earskim.errors import EarskimError
from earskim.speech.utterance import Utterance

SAMPLE_RATE = 22_050
_BYTES_A_SECOND = 2 * SAMPLE_RATE
_PERIOD_MS, _PERIODS = 25, 3
_LATENCY_BYTES = _BYTES_A_SECOND * _PERIOD_MS * _PERIODS // 1000
_LONGEST_STALL_SECONDS = 3
_LATELY_SECONDS = 4
# Named, because miniaudio's last resort is to play to nothing.
BACKENDS = [miniaudio.Backend[name] for name in ("WASAPI", "DSOUND", "COREAUDIO", "PULSEAUDIO", "ALSA", "SNDIO")]


class Speaker:
    def __init__(self) -> None:
        self.is_silenced = False
        self._lock = threading.Lock()
        self._waiting = bytearray()
        self._marks = deque[tuple[int, int]]()
        """A count of bytes played, and the place that it reaches."""
        self._played = self._quiet = 0
        self._lately = bytearray()
        self._place: int | None = None
        self._last_asked = time.monotonic()

    def add(self, part: Utterance, places: list[int] | None) -> None:
        """`places` has one for each character of the text that was said."""
        sound = part.resampled(SAMPLE_RATE).tobytes()
        with self._lock:
            begins = self._played + len(self._waiting)
            if places:
                self._marks += ((begins + word.ms * _BYTES_A_SECOND // 1000, places[word.start]) for word in part.words)
            self._waiting += sound

    def clear(self) -> int | None:
        """Drop what is waiting. Gives the place of the last word that began to sound since the previous call."""
        with self._lock:
            self._waiting.clear()
            self._marks.clear()
            place, self._place = self._place, None
            return place

    def seconds_waiting(self) -> float:
        if time.monotonic() - self._last_asked > _LONGEST_STALL_SECONDS:
            asked = self._last_asked
            time.sleep(1)  # the whole process may have been asleep
            if asked == self._last_asked:
                raise EarskimError("The sound device stopped playing.")
        return len(self._waiting) / _BYTES_A_SECOND

    def played_lately(self) -> Utterance:
        """The last few seconds that the device was given, silence included."""
        with self._lock:
            return Utterance(np.frombuffer(bytes(self._lately), np.int16), SAMPLE_RATE, [])

    def has_finished(self) -> bool:
        return not self._waiting and self._quiet > 2 * _LATENCY_BYTES

    def feed(self) -> Generator[bytes, int, None]:
        """Runs on the device's thread."""
        frames = yield b""
        while True:
            with self._lock:
                self._last_asked = time.monotonic()
                sound = b"" if self.is_silenced else bytes(self._waiting[: 2 * frames])
                del self._waiting[: len(sound)]
                self._played += len(sound)
                self._quiet = 0 if sound else self._quiet + 2 * frames
                while self._marks and self._marks[0][0] < self._played - _LATENCY_BYTES:
                    self._place = self._marks.popleft()[1]
                self._lately += (sound := sound.ljust(2 * frames, b"\0"))
                del self._lately[: -_LATELY_SECONDS * _BYTES_A_SECOND]
            frames = yield sound


@contextmanager
def without_library_chatter() -> Iterator[None]:
    """ALSA writes a screenful to standard error when it has no device."""
    kept = os.dup(2)
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


@contextmanager
def open_speaker() -> Iterator[Speaker]:
    speaker = Speaker()
    next(feed := speaker.feed())
    try:
        with without_library_chatter():
            device = miniaudio.PlaybackDevice(
                nchannels=1,
                sample_rate=SAMPLE_RATE,
                buffersize_msec=_PERIOD_MS,
                callback_periods=_PERIODS,
                backends=BACKENDS,
                app_name="earskim",
            )
            device.start(feed)
    except miniaudio.MiniaudioError as error:
        raise EarskimError("No sound device can be opened; to write a file instead, add -o speech.mp3.") from error
    with device:
        yield speaker
