"""NVDA's text ranges, as the logic wants them."""

from contextlib import suppress
from typing import Any

import api
import braille
import config
import textInfos
import vision
from logHandler import log
from winAPI.sessionTracking import isLockScreenModeActive

from .logic import paragraph
from .logic.fields import same_place, take_apart
from .logic.paragraphs import LostPlaceError

TextInfo = Any
TextContainer = Any
_STRUCTURE = dict.fromkeys(["reportHeadings", "reportLinks", "reportTables", "reportRevisions"], True)
"""Word gives only the fields that are asked for. What is spoken still follows the user's settings."""


class Line:
    def __init__(self, info: TextInfo) -> None:
        self.info = info
        self.plain_text: str = info.text
        items = info.getTextWithFields(config.conf["documentFormatting"].copy() | _STRUCTURE)
        self.text, self.pieces = take_apart(
            item if isinstance(item, str) else (item.command, item.field) for item in items if item
        )

    def is_unchanged(self) -> bool:
        with suppress(Exception):  # A range whose text was replaced fails in a way of its own in each program.
            return bool(self.info.text == self.plain_text)
        return False

    def neighbour(self, direction: int) -> "Line | None":
        """One end of the range moves, as in say all, so that no text falls between two lines."""
        if not self.is_unchanged():
            raise LostPlaceError
        info = self.info.copy()
        try:
            info.collapse(end=direction > 0)
        except RuntimeError:  # Word's way to say that the document ends here
            return None
        end = "end" if direction > 0 else "start"
        # The count alone is not trusted, or a range that stays at the document's end would be read for ever.
        moved = info.move(textInfos.UNIT_PARAGRAPH, direction, endPoint=end)
        is_further = moved and info.compareEndPoints(self.info, f"{end}To{end.title()}") * direction > 0
        return Line(info) if is_further else None


class Document:
    def __init__(self, container: TextContainer) -> None:
        self.container = container
        """Held here, because a TextInfo holds it only weakly."""
        self._left_at: TextInfo = None

    def _caret(self) -> TextInfo:
        return self.container.makeTextInfo(textInfos.POSITION_CARET)

    def at_caret(self) -> tuple[Line, int]:
        self._left_at = caret = self._caret()
        whole = caret.copy()
        whole.expand(textInfos.UNIT_PARAGRAPH)
        before = whole.copy()
        before.setEndPoint(caret, "endToStart")
        line = Line(whole)
        return line, same_place(len(before.text), line.plain_text, line.text)

    def move_caret(self, line: paragraph.Line, offset: int) -> None:
        assert isinstance(line, Line)
        try:
            caret = line.info.moveToCodepointOffset(same_place(offset, line.text, line.plain_text))
        except (RuntimeError, ValueError):  # In Word's tables and in Outlook, some offsets cannot be found.
            log.debugWarning("earskim could not find a word, and takes its paragraph", exc_info=True)
            caret = line.info.copy()
            caret.collapse()
        # Not by setting the selection, which in browse mode can move the focus or switch to focus mode.
        caret.updateCaret()
        self._left_at = caret
        if config.conf["reviewCursor"]["followCaret"]:
            api.setReviewPosition(caret, isCaret=True)
        # Browse mode's caret sends no event.
        braille.handler.handleCaretMove(self.container)
        vision.handler.handleCaretMove(self.container)

    def is_caret_where_left(self) -> bool:
        with suppress(Exception):  # As in Line.is_unchanged.
            return self._left_at is not None and not self._caret().compareEndPoints(self._left_at, "startToStart")
        return False

    def has_focus(self) -> bool:
        return not isLockScreenModeActive() and bool(api.getCaretObject() == self.container)
