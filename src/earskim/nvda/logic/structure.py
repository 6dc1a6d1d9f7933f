"""What a stretch of text is, from NVDA's fields. Roles and states are told by their names in controlTypes."""

import re
from collections.abc import Callable, Sequence
from enum import Enum, auto
from itertools import groupby

from .fields import Field, Piece, Span

_SHORT_LINE_WORDS, _SHORT_ITEM_WORDS, _LONGEST_CELL_WORDS = 8, 12, 40
_LINKS_SHARE = 0.8
_NARROWEST_WRAP = 38
_WHOLE_ROLES = frozenset(
    """AUDIO BUTTON CHART CHECKBOX CHECKMENUITEM COMBOBOX EMBEDDEDOBJECT ENDNOTE FOOTNOTE GRAPHIC
    INSERTED_CONTENT LABEL LINK MATH MENUBUTTON MENUITEM PROGRESSBAR RADIOBUTTON RADIOMENUITEM SEPARATOR SLIDER
    SPINBUTTON SWITCH TAB TOGGLEBUTTON TREEVIEW VIDEO""".split()
)
_NOTE_MARK = re.compile(r"\s*\[[^\]]*\]\s*")
_BROKEN_WORD = re.compile(r"\b\w++[-\xad]\s*\n\s*\w+")
_SENTENCE_END = re.compile(r"""[.!?…。！？]["'”’)\]]*$""")
_ABBREVIATION = re.compile(r"\b(?:[A-Z][a-z]{0,2}|Prof|e\.g|i\.e|vs)\.$")
_LIST_MARKER = re.compile(r"\s*(?:[-*•◦▪·]|\(?(?:\d{1,2}|[a-z])[.)])\s")


class Kind(Enum):
    BLANK = auto()
    HEADING = auto()
    TABLE = auto()
    CODE = auto()
    CONTROLS = auto()
    """Little but links, images or form controls."""
    SHORT = auto()
    """A line or list item that is heard whole or not at all."""
    PROSE = auto()


def _role(control: Field) -> str:
    return getattr(control.get("role"), "name", "")


def _has_tag(piece: Piece, *tags: str) -> bool:
    return any(control.get("IAccessible2::attribute_tag") in tags for control in piece.controls)


def _is_heading(piece: Piece) -> bool:
    """Word has its headings and links in the format."""
    return "HEADING" in map(_role, piece.controls) or bool(piece.format and piece.format.get("heading-level"))


def _is_in_table(piece: Piece) -> bool:
    tables = [control for control in piece.controls if _role(control) == "TABLE"]
    return bool(tables) and not tables[-1].get("table-layout")


def _is_form_field(control: Field) -> bool:
    """Only a web page's fields tell MULTILINE. Without it, each page in Word would pass for one."""
    states = {state.name for state in control.get("states") or ()}
    is_one_line = "controlIdentifier_ID" in control and "MULTILINE" not in states
    return _role(control) == "EDITABLETEXT" and "FOCUSABLE" in states and is_one_line


def stays_whole(piece: Piece) -> bool:
    return (
        any(_role(control) in _WHOLE_ROLES or _is_form_field(control) for control in piece.controls)
        or _has_tag(piece, "code", "kbd", "samp")
        or bool(piece.format and piece.format.get("link"))
    )


def _is_struck_out(piece: Piece) -> bool:
    in_format = map((piece.format or {}).get, ("strikethrough", "revision-deletion"))
    return "DELETED_CONTENT" in map(_role, piece.controls) or any(in_format)


def _spans_where(test: Callable[[Piece], bool], pieces: Sequence[Piece]) -> list[Span]:
    groups = ([*group] for is_so, group in groupby(pieces, test) if is_so)
    return [(group[0].start, group[-1].end) for group in groups]


def marks_in(text: str, pieces: Sequence[Piece]) -> list[tuple[int, int, str]]:
    """For the engine, which keeps a "link" whole, with every word that it needs. A note mark may leave."""
    whole = [span for span in _spans_where(stays_whole, pieces) if not _NOTE_MARK.fullmatch(text, *span)]
    whole += [word.span() for word in _BROKEN_WORD.finditer(text)]
    return [(*span, "link") for span in whole] + [(*span, "deleted") for span in _spans_where(_is_struck_out, pieces)]


def is_list_item(text: str, pieces: Sequence[Piece]) -> bool:
    is_marked = any(piece.format and piece.format.get("line-prefix") for piece in pieces[:1])
    is_in_list = any("LISTITEM" in map(_role, piece.controls) for piece in pieces[:1])
    return is_marked or is_in_list or bool(_LIST_MARKER.match(text))


def kind_of(text: str, pieces: Sequence[Piece]) -> Kind:
    worded = [piece for piece in pieces if text[piece.start : piece.end].strip() or stays_whole(piece)]
    if not text or not worded:
        return Kind.BLANK
    if all(map(_is_heading, worded)):
        return Kind.HEADING
    # Chinese and Japanese have no spaces to count.
    words = max(len(text.split()), len(text.strip()) // 12)
    # Mail is often laid out in tables that nothing marks as layout.
    if words <= _LONGEST_CELL_WORDS and any(map(_is_in_table, worded)):
        return Kind.TABLE
    if all(_has_tag(piece, "pre", "code") for piece in worded):
        return Kind.CODE
    if sum(piece.end - piece.start for piece in worded if stays_whole(piece)) >= _LINKS_SHARE * len(text.strip()):
        return Kind.CONTROLS
    if is_list_item(text, pieces):
        return Kind.SHORT if words <= _SHORT_ITEM_WORDS + 1 else Kind.PROSE
    return Kind.SHORT if words <= _SHORT_LINE_WORDS and not _SENTENCE_END.search(text.rstrip()[-8:]) else Kind.PROSE


def runs_on(line: str, following: str) -> bool:
    """Whether a line ends inside a sentence, as in plain mail, text files and some PDFs, where NVDA calls each line a
    paragraph. Skimmed apart, "is not" and "allowed" could part.
    """
    line, start = line.rstrip(), following.lstrip(" \t\r\n>\"'“‘(")[:1]
    if not start or _LIST_MARKER.match(following):
        return False
    is_unfinished = not _SENTENCE_END.search(line[-8:]) or bool(_ABBREVIATION.search(line[-8:]))
    if len(line) >= _NARROWEST_WRAP:
        return start.islower() or is_unfinished
    return start.islower() and is_unfinished
