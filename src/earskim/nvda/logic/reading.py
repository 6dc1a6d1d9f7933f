"""Reading on, stepping by sentence and gathering a skim as text. It all runs on NVDA's main thread, in short turns."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from time import monotonic
from typing import NamedTuple, Protocol

from .engine import Answer, Block, Levels, Problem
from .paragraph import Paragraph, Utterance
from .paragraphs import Document, LostPlaceError, Paragraphs, Work
from .speeds import EVERY_SENTENCE, FULL
from .structure import Kind

PATIENCE_MS = 700
"""The longest silence before the full text stands in for a skim that is not ready."""
LONGEST_GATHERING = 60_000
"""In characters of the skim."""
_TURN_SECONDS = 0.015
_LONGEST_SKIPPING_SECONDS = 1.0


class Notice(Enum):
    STARTING = auto()
    SKIMMING = auto()
    NOT_ENGLISH = auto()
    END = auto()
    NO_NEXT = auto()
    NO_PREVIOUS = auto()
    LOST_PLACE = auto()
    CUT_SHORT = auto()


Skipped = Counter[Kind]
"""PROSE counts sentences; TABLE and CODE count runs of paragraphs."""
Remark = Notice | Problem | Skipped


class Surroundings(Protocol):
    def score(self, blocks: Sequence[Block], on_answer: Callable[[Answer], None]) -> None:
        """`on_answer` is called later, on the main thread."""

    def speak(self, utterance: Utterance, on_reach: Callable[[int], None]) -> None:
        """`on_reach` gets the utterance's start, and then each of its marks."""

    def remark(self, remark: Remark) -> None: ...

    def after_speech(self, callback: Callable[[], None]) -> None: ...

    def later(self, milliseconds: int, callback: Callable[[], None]) -> None: ...

    def braille(self, skipped: Skipped, text: str) -> None: ...

    def show(self, paragraphs: list[list[str | Remark]]) -> None: ...

    def ended(self) -> None:
        """A command has finished, or has been stopped."""


class Place(NamedTuple):
    number: int
    offset: int


class _Found(NamedTuple):
    utterance: Utterance
    number: int
    end: int
    levels: Levels | None
    lacks_levels: bool


@dataclass
class _Task:
    paragraphs: Paragraphs
    level: int
    marks_words: bool = False
    is_continuous: bool = False
    is_spoken: bool = True
    work: Work[None] | None = None
    is_working: bool = False
    skipped: Skipped = field(default_factory=Skipped)
    has_no_engine: bool = False
    is_engine_late: bool = False
    has_told_of_delay: bool = False
    has_spoken: bool = False
    unstarted: int = 0
    """Sentences that are queued, and that speech has not reached."""


class Reader:
    def __init__(self, surroundings: Surroundings) -> None:
        self._out = surroundings
        self._task: _Task | None = None
        self._paragraphs: Paragraphs | None = None
        self._place, self._level = Place(0, 0), FULL
        self._is_scoring = False
        self._foreign_document: Document | None = None
        self.problem: Problem | None = None
        """Why the engine's last answer had no levels. It is told once."""

    @property
    def is_reading(self) -> bool:
        return bool((task := self._task) and task.is_continuous)

    def read(self, document: Document, level: int, *, marks_words: bool) -> None:
        task = _Task(self._paragraphs_of(document), level, marks_words, is_continuous=True)
        self._begin(task, self._read_from_caret(task))

    def step(self, document: Document, level: int, direction: int, *, marks_words: bool, goes_on: bool) -> None:
        task = _Task(self._paragraphs_of(document), level, marks_words and goes_on, is_continuous=goes_on)
        self._begin(task, self._step(task, direction))

    def gather(self, document: Document, level: int) -> None:
        task = _Task(self._paragraphs_of(document), level, is_spoken=False)
        self._begin(task, self._gather(task))

    def stop(self) -> None:
        """Leaves the caret on the word last heard. Finding a word takes Word up to a second, so not each is visited."""
        task, self._task = self._task, None
        if task is None:
            return
        task.work = None
        try:
            # A click or a typed letter reaches the document before NVDA stops its speech.
            if task.is_continuous and task.paragraphs is self._paragraphs and self._has_caret(task.paragraphs.document):
                task.paragraphs.move_caret(*self._place)
        finally:
            self._out.ended()

    def _has_caret(self, document: Document) -> bool:
        return document.has_focus() and document.is_caret_where_left()

    def _paragraphs_of(self, document: Document) -> Paragraphs:
        """What was fetched and ranked serves for as long as nobody else moves the caret or edits its paragraph."""
        kept = self._paragraphs
        if kept and kept.document is document and self._has_caret(document) and kept.is_unchanged(self._place.number):
            return kept
        self._paragraphs = None
        return Paragraphs(document)

    def _begin(self, task: _Task, work: Work[None]) -> None:
        self._task, task.work = task, self._to_the_last_word(task, work)
        self._advance(task)

    def _to_the_last_word(self, task: _Task, work: Work[None]) -> Work[None]:
        try:
            yield from work
        except LostPlaceError:
            self._paragraphs = None
            self._out.remark(Notice.LOST_PLACE)
        if task.is_continuous:
            has_ended = self._wait_for(task, self._out.after_speech)
            while not has_ended():
                yield True

    def _advance(self, task: _Task) -> None:
        if task.is_working or task is not self._task:
            return
        task.is_working = True
        try:
            goes_on = task.paragraphs.document.has_focus() and self._take_turn(task)
        except Exception:  # Such as a COM error from a program that has hung. NVDA logs it.
            self._paragraphs = None
            self.stop()
            self._out.remark(Notice.LOST_PLACE)
            raise
        finally:
            task.is_working = False
        if not goes_on and task is self._task:
            self.stop()

    def _take_turn(self, task: _Task) -> bool:
        """False once the work is done."""
        began = monotonic()
        for is_waiting in task.work or ():
            if is_waiting or task is not self._task:
                return True
            if monotonic() - began > _TURN_SECONDS:
                self._wake_later(task)
                return True
        return False

    def _wake_later(self, task: _Task) -> None:
        self._out.later(0, partial(self._advance, task))

    def _wait_for(self, task: _Task, schedule: Callable[[Callable[[], None]], None]) -> Callable[[], bool]:
        """Gives a test of whether the scheduled moment has come."""
        came: list[bool] = []

        def arrive() -> None:
            came.append(True)
            self._wake_later(task)

        schedule(arrive)
        return lambda: bool(came)

    def _open(self, task: _Task) -> Work[Place]:
        if task.paragraphs is not self._paragraphs:
            self._place = Place(0, (yield from task.paragraphs.open()))
            self._paragraphs, self._level = task.paragraphs, FULL
        return self._place

    def _sentence_start(self, task: _Task, place: Place) -> Work[Place]:
        paragraph = yield from self._scored(task, place.number)
        return Place(place.number, paragraph.sentence_at(place.offset)[0]) if paragraph else place

    def _read_from_caret(self, task: _Task) -> Work[None]:
        place = yield from self._open(task)
        # More of a sentence's end than was heard of its start could be a claim without its "Critics say".
        if task.level > self._level or task.level == FULL:
            place = yield from self._sentence_start(task, place)
        yield from self._read_on(task, place)

    def _read_on(self, task: _Task, place: Place) -> Work[None]:
        while found := (yield from self._next_heard(task, place, 1)):
            # One sentence is queued behind the one being spoken, so that there is no pause between them.
            while task.unstarted:
                yield True
            self._speak(task, found)
            place = Place(found.number, found.end)
            yield None
        self._tell_skipped(task)
        self._out.remark(Notice.END)

    def _step(self, task: _Task, direction: int) -> Work[None]:
        number, start = yield from self._sentence_start(task, (yield from self._open(task)))
        paragraph = yield from task.paragraphs.get(number)
        offset = paragraph.sentence_at(start)[1] if paragraph and direction > 0 else start - 1
        if not (found := (yield from self._next_heard(task, Place(number, offset), direction))):
            self._tell_skipped(task)
            self._out.remark(Notice.NO_NEXT if direction > 0 else Notice.NO_PREVIOUS)
            return
        # Not left to speech, which may be off, or be cut by the next key at once.
        self._go_to(task, Place(found.number, found.utterance.start))
        if not task.is_continuous:
            self._out.braille(task.skipped, found.utterance.text)
        self._speak(task, found)
        if task.is_continuous:
            yield from self._read_on(task, Place(found.number, found.end))

    def _gather(self, task: _Task) -> Work[None]:
        place = yield from self._sentence_start(task, (yield from self._open(task)))
        paragraphs: dict[int, list[str | Remark]] = {}
        length = 0
        while length < LONGEST_GATHERING and (found := (yield from self._next_heard(task, place, 1))):
            paragraphs.setdefault(found.number, []).extend(filter(None, [task.skipped, found.utterance.text]))
            task.skipped, length = Skipped(), length + len(found.utterance.text)
            place = Place(found.number, found.end)
            yield None
        ending: list[str | Remark] = [Notice.END if length < LONGEST_GATHERING else Notice.CUT_SHORT]
        opening: list[list[str | Remark]] = [[self.problem]] if task.has_no_engine and self.problem else []
        self._out.show([*opening, *paragraphs.values(), [task.skipped, *ending] if task.skipped else ending])

    def _next_heard(self, task: _Task, place: Place, direction: int) -> Work[_Found | None]:
        """The first sentence that is heard from a place on, or back from it. Those passed are counted as skipped."""
        (number, offset), told, last_kind = place, monotonic(), None
        while paragraph := (yield from self._scored(task, number)):
            offset = offset if direction > 0 else min(offset, len(paragraph.text) - 1)
            while paragraph.kind is not Kind.BLANK and 0 <= offset < len(paragraph.text):
                start, end = paragraph.sentence_at(offset)
                first = offset if direction > 0 else start
                spans = paragraph.heard(first, FULL if self.problem or task.is_engine_late else task.level)
                if spans is None:
                    kind = Kind.PROSE if paragraph.kind is Kind.SHORT else paragraph.kind
                    if kind is Kind.PROSE or (start == 0 if kind is Kind.CONTROLS else kind is not last_kind):
                        task.skipped[kind] += 1
                    last_kind = kind
                else:
                    utterance = paragraph.utterance(first, spans, marks_words=task.marks_words)
                    if first == start or any(map(str.isalnum, utterance.text)):
                        return _Found(utterance, number, end, paragraph.levels, paragraph.needs_levels(task.level))
                offset = end if direction > 0 else start - 1
                yield None
            number, offset = number + direction, 0 if direction > 0 else 2**62
            if task.is_spoken and monotonic() - told > _LONGEST_SKIPPING_SECONDS:
                self._tell_skipped(task)
                told = monotonic()
        return None

    def _scored(self, task: _Task, number: int) -> Work[Paragraph | None]:
        """A paragraph with its levels, unless the engine is away or the listener would wait too long for it."""
        is_late = None
        while (paragraph := (yield from task.paragraphs.get(number))) and paragraph.needs_levels(task.level):
            if task.has_no_engine:
                break
            if not self._is_scoring:
                is_ranked = task.level < EVERY_SENTENCE
                self._ask((yield from task.paragraphs.section(number)) if is_ranked else [paragraph], is_ranked)
            if task.is_spoken:
                if task.is_engine_late or self.problem:
                    break
                is_late = is_late or self._wait_for(task, partial(self._when_late, task, paragraph))
                if is_late():
                    task.is_engine_late = True
                    continue
            yield True
        return paragraph

    def _when_late(self, task: _Task, paragraph: Paragraph, callback: Callable[[], None]) -> None:
        def check() -> None:
            if task is self._task and paragraph.needs_levels(task.level):
                # While earlier sentences are still being spoken, nobody is waiting.
                if task.has_spoken:
                    self._out.after_speech(callback)
                else:
                    callback()

        self._out.later(PATIENCE_MS, check)

    def _ask(self, paragraphs: list[Paragraph], is_ranked: bool) -> None:
        def take(answer: Answer) -> None:
            self._is_scoring = False
            problem = answer if isinstance(answer, Problem) else None
            if not isinstance(answer, Problem):
                for paragraph, levels in zip(paragraphs, answer, strict=True):
                    paragraph.take_levels(levels, is_ranked=is_ranked)
                self.problem = None
            if task := self._task:
                if problem and problem is not self.problem and task.is_spoken:
                    self._out.remark(problem)
                self.problem, task.has_no_engine, task.is_engine_late = problem, bool(problem), False
                self._advance(task)

        if paragraphs:
            self._out.score([paragraph.block() for paragraph in paragraphs], take)
            self._is_scoring = True

    def _tell_skipped(self, task: _Task) -> None:
        if task.skipped:
            self._out.remark(task.skipped)
            task.skipped = Skipped()

    def _tell_how_it_is_read(self, task: _Task, found: _Found) -> None:
        if found.lacks_levels:
            if not (task.has_told_of_delay or self.problem):
                self._out.remark(Notice.STARTING)
            task.has_told_of_delay = True
        elif found.levels and task.level < FULL:
            if task.has_told_of_delay:
                task.has_told_of_delay = False
                self._out.remark(Notice.SKIMMING)
            if all(found.levels.foreign_sentences) and task.paragraphs.document is not self._foreign_document:
                self._foreign_document = task.paragraphs.document
                self._out.remark(Notice.NOT_ENGLISH)

    def _go_to(self, task: _Task, place: Place) -> None:
        self._place, self._level = place, task.level
        task.paragraphs.move_caret(*place)

    def _speak(self, task: _Task, found: _Found) -> None:
        def reach(offset: int) -> None:
            if task is not self._task or not task.is_continuous:
                return
            if offset != found.utterance.start:
                self._place = Place(found.number, offset)
                return
            task.unstarted -= 1
            self._wake_later(task)
            if task.paragraphs.document.has_focus():
                self._go_to(task, Place(found.number, offset))

        self._tell_skipped(task)
        self._tell_how_it_is_read(task, found)
        task.unstarted, task.has_spoken = task.unstarted + 1, True
        self._out.speak(found.utterance, reach)
