"""Reads the page's main text aloud, a stretch at a time, at any stop of the dial."""

from dataclasses import dataclass

import earskim
from earskim.assistant.page.wording import sentences
from earskim.assistant.session import Session
from earskim.assistant.trouble import Trouble
from earskim.document import Document
from earskim.errors import SourceError
from earskim.levels import FULL, STOPS
from earskim.render.heard import HeardBlock, blocks_and_tables
from earskim.result import Skim

_STRETCH_WORDS = 150
_SUMMARY_SENTENCES = 3


@dataclass
class Reading:
    skim: Skim
    starts: list[int]
    """Offsets of the stretches heard so far. A place is the same at every speed."""
    end: int = 0


def _document(session: Session) -> Document:
    from earskim.readers.html import read_html
    from earskim.readers.text import read_text

    page = session.page
    shown = "\n\n".join(line.text for line in page.main_lines)
    if not shown:
        raise Trouble("This page has no text to read. Say reload, or go back.")
    try:
        # The page reader knows an article from what is around it, but sees no dialogs, frames or shadow trees.
        document = read_html(session.tab.markup(), "This page", page.address)
    except SourceError:
        return read_text(shown)
    return read_text(shown) if page.is_modal or len(document.text) < min(len(shown) / 2, 200) else document


def _read_from(session: Session, reading: Reading, start: int) -> None:
    pieces: list[str] = []
    words, reading.end = 0, len(reading.skim.document.text) + 1
    for block, content in blocks_and_tables(reading.skim):
        if block.start < start or (isinstance(content, HeardBlock) and content.group):
            continue
        if words >= _STRETCH_WORDS:
            reading.end = block.start
            break
        rows = [[[content]]] if isinstance(content, HeardBlock) else content
        pieces += [", ".join(heard.marked_up() for cell in row for heard in cell) for row in rows]
        words = sum(piece.count(" ") + 1 for piece in pieces)
    session.visit.reading = reading
    session.say(
        sentences(pieces),
        "Say continue for more" if reading.end <= len(reading.skim.document.text) else "That is the end",
    )


def read(session: Session, level: int | None = None, *, focus: str | None = None, from_start: bool = False) -> None:
    """The stretch just heard again at `level`, or else from the cursor's line."""
    reading = session.visit.reading
    level = (reading.skim.level if reading else FULL) if level is None else level
    if level < FULL:
        session.skim_level = level
    if reading and not focus and not from_start:
        reading.skim = reading.skim.at(level / FULL)
    else:
        document = _document(session)
        at = session.cursor if session.visit.unit in ("line", "heading") and not from_start else None
        found = document.text.find(at.name[:80]) if at else -1
        start = max((block.start for block in document.blocks if block.start <= found), default=0)
        reading = Reading(earskim.skim(document, level / FULL, focus=focus), [start])
    session.say(STOPS.get(level, ""))
    _read_from(session, reading, reading.starts[-1])


def change_speed(session: Session, step: int) -> None:
    levels = list(STOPS)
    place = levels.index(session.visit.reading.skim.level if session.visit.reading else FULL) + step
    if not 0 <= place < len(levels):
        raise Trouble("That is the fastest there is. Say slower." if step > 0 else "That is the full text already.")
    read(session, levels[place])


def read_on(session: Session, reading: Reading, step: int) -> None:
    if step > 0 and reading.end > len(reading.skim.document.text):
        raise Trouble("That was the end. Say read the page to start again.")
    reading.starts = [*reading.starts, reading.end] if step > 0 else reading.starts[:-1] or [0]
    _read_from(session, reading, reading.starts[-1])


def summarize(session: Session) -> None:
    session.say("Summary:", earskim.summarize(_document(session), sentences=_SUMMARY_SENTENCES).text)
