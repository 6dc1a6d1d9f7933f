"""Sentences in which careless dropping would mislead (model-written and model-labelled).

If the words marked ^ are all heard, those marked + must be too. The ones in traps/*.txt are for training.
"""

from collections.abc import Iterator
from pathlib import Path

FOLDER = Path(__file__).parent / "traps"


def unmark(trap: str) -> tuple[str, list[str]]:
    """The plain text, and for each of its characters the mark of its word: "^", "+" or ""."""
    words = [(word[0], word[1:]) if word[0] in "^+" else ("", word) for word in trap.split()]
    return " ".join(word for _, word in words), [mark for mark, word in words for _ in word + " "]


def read_traps(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if "^" in line]


def training_traps() -> Iterator[tuple[str, list[str]]]:
    return (unmark(trap) for path in sorted(FOLDER.glob("*.txt")) for trap in read_traps(path))
