"""NVDA's text with fields: taken apart into pieces, and put together again with words left out."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple

Field = Mapping[str, Any]
Item = str | tuple[str, Field]
"""Text, or the command and field of a FieldCommand."""
Span = tuple[int, int]

MARK = "\ufdd0"
"""Stands before a word whose start is to be reported. Unicode keeps this character for a program's own use."""
_WORD = re.compile(r"\w+|\S")


class Piece(NamedTuple):
    """A stretch of text in one format. It is empty for a control that has no text."""

    start: int
    end: int
    controls: tuple[Field, ...]
    """Outermost first."""
    format: Field | None


def take_apart(items: Iterable[Item]) -> tuple[str, list[Piece]]:
    texts: list[str] = []
    pieces: list[Piece] = []
    controls: tuple[Field, ...] = ()
    format, length, is_empty = None, 0, False
    for item in items:
        if isinstance(item, str):
            if item:
                texts.append(item.replace(MARK, " "))
                pieces.append(Piece(length, length + len(item), controls, format))
                length, is_empty = length + len(item), False
        elif item[0] == "formatChange":
            format = item[1]
        elif item[0] == "controlStart":
            controls, is_empty = (*controls, item[1]), True
        else:
            if is_empty:
                pieces.append(Piece(length, length, controls, format))
            controls, is_empty = controls[:-1], False
    return "".join(texts), pieces


def _is_same(one: Field, other: Field) -> bool:
    """NVDA's own test."""
    return bool(one.get("uniqueID") and one.get("uniqueID") == other.get("uniqueID")) or one == other


def _moves(source: tuple[Field, ...], target: tuple[Field, ...]) -> Iterator[Item]:
    shared = 0
    while shared < min(len(source), len(target)) and _is_same(source[shared], target[shared]):
        shared += 1
    yield from (("controlEnd", control) for control in reversed(source[shared:]))
    yield from (("controlStart", control) for control in target[shared:])


def overlapping(pieces: Sequence[Piece], start: int, end: int) -> Sequence[Piece]:
    """With those that only touch the stretch, since they may be empty."""
    first = bisect_left(pieces, start, key=lambda piece: piece.end)
    return pieces[first : bisect_right(pieces, end, key=lambda piece: piece.start)]


def put_together(text: str, pieces: Sequence[Piece], spans: Sequence[Span], marks: Sequence[int]) -> list[Item]:
    """The spans' text in its fields. A control with no word left is gone too, or NVDA would still name it."""
    items: list[Item] = []
    controls: tuple[Field, ...] = ()
    format, marked = None, set(marks)
    for piece in pieces:
        kept = (at for start, end in spans for at in range(max(start, piece.start), min(end, piece.end)))
        heard = "".join([MARK * (at in marked) + text[at] for at in kept])
        if heard or piece.start == piece.end:
            items += _moves(controls, piece.controls)
            if piece.format is not None and (piece.format is not format or controls is not piece.controls):
                items.append(("formatChange", piece.format))
            items += [heard] if heard else []
            controls, format = piece.controls, piece.format
    return [*items, *_moves(controls, ())]


def with_bullet(items: list[Item], bullet: str | None) -> list[Item]:
    """Word has a list item's bullet or number in its first format, and NVDA says it wherever it finds it."""
    for number, item in enumerate(items):
        if not isinstance(item, str) and item[0] == "formatChange":
            if item[1].get("line-prefix") != bullet:
                format: Any = copy(item[1])  # NVDA insists on its own class of field.
                format["line-prefix"] = bullet
                items[number] = (item[0], format)
            bullet = None
    return items


def same_place(offset: int, source: str, target: str) -> int:
    """An offset's place in another version of its text.

    A range's plain text and its text with fields can differ, by icon characters, embedded objects and list bullets.
    """
    if source == target or not (word := _WORD.search(source, offset)):
        return min(offset, len(target))
    found = [match.start() for match in re.finditer(re.escape(word[0]), target)]
    earlier = source.count(word[0], 0, word.start())
    return found[earlier] if earlier < len(found) else min(offset, len(target))
