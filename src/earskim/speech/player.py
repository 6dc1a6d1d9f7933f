"""Plays a skim in the terminal. It answers a key in its own voice, so that a screen reader does not talk over it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from queue import Empty, SimpleQueue

from earskim.levels import FULL, STOPS
from earskim.speech.keyboard import watching_keys
from earskim.speech.listening import Listening, Step
from earskim.speech.narration import Line
from earskim.speech.saying import FASTEST, SLOWEST
from earskim.speech.speaker import Speaker, open_speaker
from earskim.speech.utterance import Utterance

HELP = """Space pauses. F is faster and S is slower. T switches between the skim and the full text. Right and left
arrows, or N and B, move by sentence, and R repeats this one. Down and up arrows move by paragraph. Page down and page
up move by heading. Plus and minus change the rate of the voice. Q quits.""".replace("\n", " ")
_PAUSE_KEYS = (" ", "p")
_QUIT_KEYS = ("q", "escape", "c-c", "c-d")
_SECONDS_AHEAD = 10
"""Enough to cover the reading of a book's next stage."""
_IDLE_SECONDS = 0.05
_RATE_STEP = 25
_USUAL_SKIM = FULL // 2


class Player:
    def __init__(
        self, listening: Listening, voice: str, words_per_minute: float, on_line: Callable[[Line], None]
    ) -> None:
        self._listening, self._voice, self._rate, self._on_line = listening, voice, words_per_minute, on_line
        self._skim_level = _USUAL_SKIM
        self._keys = SimpleQueue[str]()
        self._is_paused = False
        # Each gives what to say before going on.
        actions: dict[str, Callable[[], str | None]] = {
            "f": partial(self._turn_dial, 1),
            "s": partial(self._turn_dial, -1),
            "t": self._switch_full_text,
            "right n": partial(self._move, Step.SENTENCE, 1),
            "left b": partial(self._move, Step.SENTENCE, -1),
            "down": partial(self._move, Step.PARAGRAPH, 1),
            "up": partial(self._move, Step.PARAGRAPH, -1),
            "pagedown": partial(self._move, Step.HEADING, 1),
            "pageup": partial(self._move, Step.HEADING, -1),
            "r": listening.restart_sentence,
            "+ =": partial(self._change_rate, _RATE_STEP),
            "-": partial(self._change_rate, -_RATE_STEP),
            "h ?": lambda: HELP,
        }
        self._actions = {key: action for keys, action in actions.items() for key in keys.split()}

    def play(self) -> bool:
        """True if the end was reached. However it stops, the listening is left at the last word heard."""
        with open_speaker() as speaker:
            parts = self._parts(None)
            try:
                # The keyboard's library is slow to import, so the first words go first.
                if first := next(parts, None):
                    speaker.add(*first)
                with watching_keys(partial(self._receive, speaker)):
                    return self._run(speaker, parts)
            finally:
                self._stop(speaker)

    def _receive(self, speaker: Speaker, key: str) -> None:
        """On the keyboard's thread. The sound stops at once, even while the next phrase is being made."""
        if (key := key.lower()) in (*self._actions, *_PAUSE_KEYS, *_QUIT_KEYS):
            speaker.is_silenced = True
            self._keys.put(key)

    def _run(self, speaker: Speaker, parts: Iterator[tuple[Utterance, list[int] | None]]) -> bool:
        while True:
            is_spent = False
            if speaker.seconds_waiting() < _SECONDS_AHEAD and self._keys.empty():
                if part := next(parts, None):
                    speaker.add(*part)
                    continue
                is_spent = True
            with suppress(Empty):
                key = self._keys.get(timeout=_IDLE_SECONDS)
                if key in _QUIT_KEYS:
                    return False
                self._is_paused = key in _PAUSE_KEYS and not self._is_paused
                if key in self._actions:
                    self._stop(speaker)
                    parts = self._parts(self._actions[key]())
                speaker.is_silenced = self._is_paused
                continue
            if is_spent and speaker.has_finished():
                return True

    def _stop(self, speaker: Speaker) -> None:
        if (place := speaker.clear()) is not None:
            self._listening.place = place

    def _parts(self, message: str | None) -> Iterator[tuple[Utterance, list[int] | None]]:
        for line, start in chain([(Line(message), 0)] if message else [], self._listening.lines()):
            self._on_line(line)
            yield from ((part, line.places) for part in line.spoken(self._voice, self._rate, start))

    def _turn_dial(self, direction: int) -> str:
        level = self._listening.level
        further = [stop for stop in STOPS if (level - stop) * direction > 0]
        return self._set_level(min(further, key=lambda stop: abs(stop - level), default=level))

    def _switch_full_text(self) -> str:
        if self._listening.level == FULL:
            return self._set_level(self._skim_level)
        self._skim_level = self._listening.level
        return self._set_level(FULL)

    def _set_level(self, level: int) -> str:
        self._listening.level = level
        return STOPS.get(level) or f"Speed {FULL / level:.1f}"

    def _move(self, step: Step, direction: int) -> str | None:
        return None if self._listening.move(step, direction) else f"No {'next' if direction > 0 else 'previous'} {step}"

    def _change_rate(self, change: int) -> str:
        self._rate = min(max(self._rate + change, SLOWEST), FASTEST)
        return f"Rate {self._rate:.0f}"
