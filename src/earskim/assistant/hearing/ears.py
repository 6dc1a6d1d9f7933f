"""The microphone and the recogniser together. Either may be missing or late, and typing never waits for them."""

import math
import threading
import time
from collections.abc import Callable
from pathlib import Path

from earskim.assistant.hearing import fetching, stopping
from earskim.assistant.hearing.microphone import Microphone
from earskim.assistant.hearing.recogniser import Recogniser
from earskim.assistant.hearing.voice import Voice
from earskim.errors import EarskimError

_LOADING_SECONDS = 0.5


class Ears:
    def __init__(self, voice: Voice, folder: Path | None, on_news: Callable[[str], None]) -> None:
        """With no `folder`, the usual recogniser is downloaded if it is not there. `on_news` runs on any thread."""
        self._voice, self._chosen, self._on_news = voice, folder, on_news
        self._microphone: Microphone | None = None
        self._recogniser: Recogniser | None = None
        self._loading: threading.Thread | None = None
        self._percent: int | None = None
        self._is_awaited = False
        self.turn_ended_at = -math.inf
        """A "stop" before this was part of a request."""
        self._is_closed = threading.Event()
        self._watching = threading.Thread(target=self._watch_for_stop, daemon=True)
        self._watching.start()

    def prepare(self) -> Microphone:
        """Tries again whatever failed before."""
        if self._microphone and self._microphone.has_stalled:
            self._microphone.close()
            self._microphone = None
        try:
            self._microphone = self._microphone or Microphone()
        except EarskimError as error:
            raise EarskimError(f"{error} Type instead, or connect one and press Enter.") from error
        if not self._recogniser and not (self._loading and self._loading.is_alive()):
            folder = self._chosen or fetching.usual_folder()
            self._percent = None if self._chosen or folder.is_dir() else 0
            if self._percent is not None:
                self._voice.say(
                    f"I am downloading the speech recogniser, {fetching.MEGABYTES} megabytes, from huggingface.co."
                    " That happens only once. You can type meanwhile."
                )
            self._loading = threading.Thread(target=self._load, args=(folder,), daemon=True)
            self._loading.start()
        return self._microphone

    def ready(self) -> tuple[Microphone, Recogniser] | None:
        """None if it has to be asked for again, which the user will be told."""
        was_loading = bool(self._loading and self._loading.is_alive())
        microphone = self.prepare()
        if self._loading:
            self._loading.join(_LOADING_SECONDS)
        if self._recogniser:
            return microphone, self._recogniser
        self._is_awaited = True
        if was_loading:
            state = "still loading" if self._percent is None else f"{self._percent} percent downloaded"
            self._voice.say(f"The speech recogniser is {state}. You can type meanwhile.")
        return None

    def close(self) -> None:
        self._is_closed.set()
        self._watching.join()
        if self._microphone:
            self._microphone.close()

    def _load(self, folder: Path) -> None:
        try:
            if is_new := self._percent is not None:
                fetching.fetch_recogniser(folder, self._note_progress)
                self._percent = None
            self._recogniser = Recogniser(folder)
        except EarskimError as error:
            is_damaged = not self._chosen and folder.is_dir()
            self._on_news(f"{error} Type instead, or {'delete that folder and ' * is_damaged}press Enter to try again.")
        else:
            if is_new or self._is_awaited:
                self._on_news("I can hear you now. Press Enter and speak after the tone.")

    def _note_progress(self, percent: int) -> None:
        self._percent = percent

    def _watch_for_stop(self) -> None:
        looked = time.monotonic()
        while not self._is_closed.wait(stopping.STEP_SECONDS):
            before, looked = looked, time.monotonic()
            if self._voice.has_spoken_within(0) and self._recogniser and (microphone := self._microphone):
                hushes = self._voice.hushes
                room, _ = microphone.last(min(stopping.ROOM_SECONDS, looked - self.turn_ended_at))
                played = self._voice.played_lately()
                own_words = self._voice.words_within(stopping.OWN_WORDS_SECONDS + looked - before)
                is_stop = stopping.hears_stop(self._recogniser, room, played, own_words, looked - before)
                # The "stop" that ended one reply must not end the next.
                if is_stop and hushes == self._voice.hushes:
                    self._voice.hush()
