"""Reads the marked requests. To check files: python -m training.requests_corpus FILE..."""

import re
import sys
import zlib
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from earskim.assistant.intents.scheme import INTENTS, ROLES

FOLDER = Path(__file__).with_name("requests")
_MARK = re.compile(r"\[(?P<thing>[^][{}<>|]+)]|<(?P<count>[^][{}<>|]+)>|{(?P<value>[^][{}<>|]+)(?:\|(?P<kind>\w+))?}")


class Piece(NamedTuple):
    text: str
    role: str = ""


class Clause(NamedTuple):
    intent: str
    pieces: tuple[Piece, ...]


class Example(NamedTuple):
    question: str
    clauses: tuple[Clause, ...]

    @property
    def text(self) -> str:
        return " ".join("".join(piece.text for piece in clause.pieces) for clause in self.clauses)


def _clause(written: str) -> Clause:
    intent, _, text = (part.strip() for part in written.partition(":"))
    if intent not in INTENTS or not text:
        raise ValueError(f"{intent[:20]!r} is not an intent followed by words")
    pieces, done = [], 0
    for mark in _MARK.finditer(text):
        role = mark["kind"] or ("thing" if mark["thing"] else "count" if mark["count"] else "value")
        if role not in ROLES:
            raise ValueError(f"{role!r} is not a kind of value")
        pieces += [Piece(text[done : mark.start()]), Piece(mark["thing"] or mark["count"] or mark["value"], role)]
        done = mark.end()
    pieces.append(Piece(text[done:]))
    if any(re.search(r"[][{}<>|]", piece.text) for piece in pieces):
        raise ValueError("a mark is not closed, or lies inside another")
    return Clause(intent, tuple(piece for piece in pieces if piece.text))


def example_of(line: str) -> Example:
    question, _, turn = line.rpartition("::")
    return Example(question.strip(), tuple(map(_clause, turn.split("||"))))


def read_examples(path: Path) -> list[Example]:
    examples, faults = [], []
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        try:
            examples += [example_of(line)] if line.strip() and not line.startswith("#") else []
        except ValueError as error:
            faults.append(f"{path.name}, line {number}: {error}")
    if faults:
        raise ValueError("\n".join(faults))
    return examples


def is_tuning(example: Example) -> bool:
    """One line in twenty is left out of the runs by which choices are made."""
    return zlib.crc32(example.text.encode()) % 20 == 0


def training_examples() -> list[Example]:
    return [example for path in sorted(FOLDER.glob("*.txt")) for example in read_examples(path)]


if __name__ == "__main__":
    read = [example for name in sys.argv[1:] for example in read_examples(Path(name))]
    print(len(read), "lines:", dict(Counter(clause.intent for one in read for clause in one.clauses).most_common()))
