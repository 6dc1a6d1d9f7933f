"""The earskim process, spoken to on a thread of its own. docs/api.md describes its messages."""

import json
import re
import struct
import subprocess
import threading
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from itertools import accumulate, pairwise
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

PROTOCOL = 1
LONGEST_WAIT_SECONDS = 90
"""The first start after an install is slow, while a virus scanner reads every library."""
IDLE_SECONDS = 30 * 60
_LENGTH = struct.Struct("=I")
_LARGEST_ANSWER = 2**20
_LONGEST_BLOCK, _LONGEST_REQUEST = 12_000, 48_000
_NOT_TEXT = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffc]")
"""Word ends a cell with a control character, and a range can end in half a surrogate pair."""
_CUTS = (re.compile(r""".*[.!?…。]["'”’)]*\s""", re.DOTALL), re.compile(r".*\s", re.DOTALL))


class Block(NamedTuple):
    """Its offsets count code points, as Python does. The engine's count UTF-16 units."""

    text: str
    kind: str
    language: str | None
    marks: list[tuple[int, int, str]]


class Levels(NamedTuple):
    by_character: list[int]
    sentence_starts: list[int]
    foreign_sentences: list[bool]


class Problem(Enum):
    MISSING = auto()
    FAILED = auto()
    OTHER_VERSION = auto()


Answer = list[Levels] | Problem


class _Request(NamedTuple):
    command: list[str]
    blocks: Sequence[Block]
    on_answer: Callable[[Answer], None]


def cut(text: str, start: int, end: int, longest: int) -> Iterator[int]:
    """The starts of parts of a stretch, which end with a sentence if they can, or else with a word."""
    yield start
    while end - start > longest:
        found = (pattern.match(text, start + longest // 2, start + longest) for pattern in _CUTS)
        start = next((match.end() for match in found if match), start + longest)
        yield start


class _Part:
    """As much of a block as the engine takes as one."""

    def __init__(self, block: Block, start: int, end: int, levels: Levels) -> None:
        self.text, self._start, self._levels = _NOT_TEXT.sub(" ", block.text[start:end]), start, levels
        self._units = units = [0, *accumulate(1 + (character > "\uffff") for character in self.text)]
        inside = [(max(a, start) - start, min(b, end) - start, kind) for a, b, kind in block.marks]
        self.request = {
            "text": self.text,
            "kind": block.kind,
            "list_depth": int(block.kind == "list_item"),
            "language": block.language,
            "marks": [(units[a], units[b], kind) for a, b, kind in inside if a < b],
        }

    def take(self, answer: dict[str, Any] | None) -> None:
        """Adds to the block's levels. A part that stays whole has no answer."""
        answer = answer or {"runs": [(0, self._units[-1], 0)], "sentences": [(0, 0)], "languages": [None]}
        by_unit = [level for start, end, level in answer["runs"] for _ in range(start, end)]
        self._levels.by_character.extend(by_unit[unit] for unit in self._units[:-1])
        self._levels.sentence_starts.extend(self._start + bisect_left(self._units, a) for a, _ in answer["sentences"])
        self._levels.foreign_sentences.extend(map(bool, answer["languages"]))


class _Process:
    def __init__(self, command: list[str]) -> None:
        self.command = command
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # A console window would take the focus from the document.
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def ask(self, **request: object) -> Any:  # noqa: ANN401
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        watchdog = threading.Timer(LONGEST_WAIT_SECONDS, self.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            body = json.dumps({"id": 0, **request}).encode()
            requests.write(_LENGTH.pack(len(body)) + body)
            requests.flush()
            (length,) = _LENGTH.unpack(answers.read(_LENGTH.size))
            if length > _LARGEST_ANSWER:
                raise ValueError("The program is not earskim.")
            return json.loads(answers.read(length))
        finally:
            watchdog.cancel()

    def score(self, blocks: Sequence[Block]) -> list[Levels]:
        scored = [Levels([], [], []) for _ in blocks]
        parts = [
            _Part(block, start, end, levels)
            for block, levels in zip(blocks, scored, strict=True)
            for start, end in pairwise([*cut(block.text, 0, len(block.text), _LONGEST_BLOCK), len(block.text)])
        ]
        while parts:
            count = sum(total <= _LONGEST_REQUEST for total in accumulate(len(part.text) for part in parts))
            sent, parts = parts[:count], parts[count:]
            answers = self.ask(type="page", blocks=[part.request for part in sent], language=None)["blocks"]
            for part, answer in zip(sent, answers, strict=True):
                part.take(answer)
        return scored

    def kill(self) -> None:
        with suppress(OSError):
            self._process.kill()

    def end(self) -> None:
        with suppress(OSError), self._process:
            self.kill()


class Engine:
    """No method waits. The process starts with the first request, and ends when it has long been idle."""

    def __init__(self) -> None:
        self._requests = SimpleQueue[_Request | None]()
        self._process: _Process | None = None
        self._is_closed = False
        threading.Thread(target=self._serve, name="earskim", daemon=True).start()

    def score(self, command: list[str], blocks: Sequence[Block], on_answer: Callable[[Answer], None]) -> None:
        """`on_answer` is called on the engine's thread."""
        self._requests.put(_Request(command, blocks, on_answer))

    def close(self) -> None:
        self._is_closed = True
        self._requests.put(None)
        if process := self._process:
            process.kill()

    def _serve(self) -> None:
        while not self._is_closed:
            try:
                if request := self._requests.get(timeout=IDLE_SECONDS if self._process else None):
                    # A process that died while it was idle deserves a second try.
                    was_running = self._process is not None
                    answer = self._answer(request)
                    if answer is Problem.FAILED and was_running and not self._is_closed:
                        answer = self._answer(request)
                    request.on_answer(answer)
            except Empty:
                self._end_process()
        self._end_process()

    def _answer(self, request: _Request) -> Answer:
        try:
            if self._process is None or self._process.command != request.command:
                self._end_process()
                self._process = _Process(request.command)
                if self._process.ask(type="hello")["protocol"] != PROTOCOL:
                    self._end_process()
                    return Problem.OTHER_VERSION
            return self._process.score(request.blocks)
        except (OSError, ValueError, LookupError, TypeError, struct.error) as error:
            self._end_process()
            return Problem.MISSING if isinstance(error, FileNotFoundError) else Problem.FAILED

    def _end_process(self) -> None:
        process, self._process = self._process, None
        if process:
            process.end()
