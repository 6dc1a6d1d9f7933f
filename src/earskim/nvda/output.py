"""Speech, braille and timers in NVDA, for the reader."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import braille
import controlTypes
import core
import queueHandler
import speech
import systemUtils
import textInfos
import ui
from speech import sayAll
from speech.commands import BeepCommand, BreakCommand, CallbackCommand, PitchCommand

from . import settings
from .documents import Document, Line, TextInfo
from .logic.engine import Answer, Block, Engine
from .logic.fields import MARK
from .logic.paragraph import Utterance
from .logic.reading import Remark, Skipped
from .wording import NAME, in_words

_REMARK_PITCH = 20
"""Added to the user's pitch, so that our words are not taken for the document's."""
_SKIP_HERTZ, _SKIP_MS = 160, 60
_PAUSED_POLL_MS = 100


class _Excerpt:
    """Stands in for a TextInfo, so that NVDA itself words the headings, links, languages and formatting of a skim."""

    def __init__(self, info: TextInfo, utterance: Utterance) -> None:
        self._info, self._items = info, utterance.items

    def getTextWithFields(self, formatConfig: object = None) -> list[object]:
        return [item if isinstance(item, str) else textInfos.FieldCommand(*item) for item in self._items]

    def __getattr__(self, name: str) -> object:
        return getattr(self._info, name)


def _bracketed(part: str | Remark) -> str:
    return part if isinstance(part, str) else f"({in_words(part)})"


class Output:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._state: Any = None
        """NVDA's memory of the list, table or landmark that speech is in."""
        self._profile: Any = None
        """The say all profile, for as long as the reading is continuous."""

    def begin(self, document: Document, *, is_continuous: bool) -> None:
        """Call before the reader starts, since a profile with another synthesizer cancels speech."""
        if is_continuous:
            profile = sayAll.SayAllProfileTrigger()
            profile.enter()
            self._profile = profile
        self._state = speech.SpeakTextInfoState(document.container)

    def ended(self) -> None:
        profile, self._profile = self._profile, None
        if profile:
            profile.exit()

    def score(self, blocks: Sequence[Block], on_answer: Callable[[Answer], None]) -> None:
        self._engine.score(settings.engine_command(), blocks, lambda answer: self.later(0, partial(on_answer, answer)))

    def speak(self, utterance: Utterance, on_reach: Callable[[int], None]) -> None:
        assert isinstance(utterance.line, Line)
        sequences = speech.getTextInfoSpeech(
            _Excerpt(utterance.line.info, utterance),
            useCache=self._state,
            unit=textInfos.UNIT_READINGCHUNK,
            reason=controlTypes.OutputReason.SAYALL,
        )
        marks = iter(utterance.marks)
        spoken = [part for sequence in sequences for item in sequence for part in _parts(item, marks, on_reach)]
        state = self._state.copy()

        def start() -> None:
            state.updateObj()
            systemUtils.preventSystemIdle()
            on_reach(utterance.start)

        speech.speak([CallbackCommand(start), *spoken])

    def remark(self, remark: Remark) -> None:
        if isinstance(remark, dict) and settings.current()["skipsAsTone"]:
            speech.speak([BeepCommand(_SKIP_HERTZ, _SKIP_MS), BreakCommand(2 * _SKIP_MS)])
            return
        self.say(in_words(remark), is_brailled=not isinstance(remark, dict))

    def say(self, message: str, *, is_brailled: bool = True) -> None:
        is_raised = settings.current()["pitchCues"]
        speech.speak([PitchCommand(offset=_REMARK_PITCH), message, PitchCommand()] if is_raised else [message])
        if is_brailled:
            braille.handler.message(message)

    def after_speech(self, callback: Callable[[], None]) -> None:
        speech.speak([CallbackCommand(callback)])

    def later(self, milliseconds: int, callback: Callable[[], None]) -> None:
        """On the main thread, and not while Shift has paused the reading, which any new speech would cancel."""

        def run() -> None:
            if self._profile and speech.getState().isPaused:
                self.later(_PAUSED_POLL_MS, callback)
            else:
                callback()

        if milliseconds:
            core.callLater(milliseconds, run)
        else:
            queueHandler.queueFunction(queueHandler.eventQueue, run)

    def braille(self, skipped: Skipped, text: str) -> None:
        braille.handler.message(f"{_bracketed(skipped)} {text}" if skipped else text)

    def show(self, paragraphs: list[list[str | Remark]]) -> None:
        ui.browseableMessage("\n".join(" ".join(map(_bracketed, parts)) for parts in paragraphs), NAME)


def _parts(item: object, marks: Iterator[int], on_reach: Callable[[int], None]) -> Iterator[object]:
    if not isinstance(item, str):
        yield item
        return
    for number, text in enumerate(item.split(MARK)):
        if number and (offset := next(marks, None)) is not None:
            yield CallbackCommand(partial(on_reach, offset))
        yield text
