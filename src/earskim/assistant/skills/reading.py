"""Reads the page's main text aloud, a stretch at a time, at any stop of the dial."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import earskim
from earskim.assistant import hands
from earskim.assistant.english import pacing
from earskim.assistant.english.meanings import words_of
from earskim.assistant.english.measures import price
from earskim.assistant.english.references import parse_reference
from earskim.assistant.english.requests import Step, Verb
from earskim.assistant.matching import GOOD, SAME, leaders, likeness
from earskim.assistant.page.changes import has_listing
from earskim.assistant.page.parts import MARGINS
from earskim.assistant.page.results import Result
from earskim.assistant.page.wording import Line, lines_of, sentences
from earskim.assistant.session import Session
from earskim.assistant.skills import questions
from earskim.assistant.skills.sections import section_around, section_like, section_named
from earskim.assistant.skills.targets import find_result, is_about_results, results_named, settle
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow
from earskim.document import Block, BlockKind, Document
from earskim.errors import SourceError
from earskim.levels import FULL, STOPS
from earskim.render.heard import HeardBlock, blocks_and_tables
from earskim.result import Skim

_STRETCH_WORDS = 150
_SUMMARY_SENTENCES = 3
_OPENING_LETTERS = 60
_POST_LETTERS = 200
_PROSE_WORDS = 10
_PROSE = (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM)
_POSTS = re.compile(r"(?i)replies|comments|answers|responses|posts")
_PART_ABOUT = re.compile(r"(?i)^(?:(?:part|bit|section|paragraph) )?(?:about|on) (?:the )?| (?:section|part)$")


@dataclass
class Reading:
    skim: Skim
    starts: list[int]
    """Offsets of the stretches heard so far. A place is the same at every speed."""
    end: int = 0
    is_of_part: bool = False


def _as_document(lines: Sequence[Line]) -> Document:
    from earskim.readers.text import read_text

    if not lines:
        raise Trouble("This page has no text to read. Say reload, or go back.")
    return read_text("\n\n".join(line.text for line in lines))


def _document(session: Session) -> Document:
    from earskim.readers.html import read_html

    page = session.page
    if page.is_modal:
        return _as_document(page.main_lines)
    try:
        # The page reader knows an article from what is around it, but sees no dialogs, frames or shadow trees.
        document = read_html(session.tab.markup(), "This page", page.address)
    except SourceError:
        return _as_document(page.main_lines)
    shown = sum(len(line.text) for line in page.main_lines)
    # A table that lays out the page hides from that reader which cell is the menu.
    menus = {_opening(line.text) for line in page.lines if line.parts[0].region in MARGINS}
    menus -= {_opening(line.text) for line in page.main_lines}
    has_menu = any(_opens(document, block) in menus for block in document.blocks[:1])
    is_whole = shown and len(document.text) >= min(shown / 2, 200)
    return document if is_whole and not has_menu else _as_document(page.main_lines)


def _opening(text: str) -> str:
    """What a line of the page and a block of its document have in common."""
    return "".join(words_of(text[: 2 * _OPENING_LETTERS]))[:_OPENING_LETTERS]


def _opens(document: Document, block: Block) -> str:
    return _opening(document.text[block.start : block.end])


def _from_cursor(session: Session) -> tuple[Document, int]:
    """Where the cursor is outside the main text, the page is read from there as it stands."""
    document, at = _document(session), session.cursor
    lines = [line for line in session.page.lines if at and line.parts[-1].place >= at.place]
    if not at or not lines or session.visit.unit not in ("line", "heading"):
        return document, 0
    opening = _opening(lines[0].text)
    alike = [block for block in document.blocks if _opens(document, block) == opening]
    # A table of contents repeats each heading.
    alike.sort(key=lambda block: (block.kind is BlockKind.HEADING) != bool(at.level))
    return (document, alike[0].start) if alike else (_as_document(lines), 0)


def _follow(session: Session, document: Document, block: Block) -> None:
    """So that "next heading" goes on from what was read."""
    opening, is_heading = _opens(document, block), block.kind is BlockKind.HEADING
    for line in session.page.main_lines:
        if bool(line.parts[0].level) == is_heading and _opening(line.text) == opening:
            return session.move_to(line.parts[0], "line")
    return None


def _read_from(session: Session, reading: Reading) -> None:
    document, start = reading.skim.document, reading.starts[-1]
    pieces: list[str] = []
    words, reading.end = 0, len(document.text) + 1
    for block, content in blocks_and_tables(reading.skim):
        if block.start < start or (isinstance(content, HeardBlock) and content.group):
            continue
        if words >= _STRETCH_WORDS:
            reading.end = block.start
            break
        rows = [[[content]]] if isinstance(content, HeardBlock) else content
        pieces += [", ".join(heard.marked_up() for cell in row for heard in cell) for row in rows]
        words = sum(piece.count(" ") + 1 for piece in pieces)
    if first := next((block for block in document.blocks if block.start >= start), None):
        _follow(session, document, first)
    session.visit.reading = reading
    session.say(sentences(pieces), pacing.MORE if reading.end <= len(document.text) else pacing.END)


def read(session: Session, level: int) -> None:
    """The stretch just heard again at `level`, or else from the cursor's line."""
    if level < FULL:
        session.skim_level = level
    if reading := session.visit.reading:
        reading.skim = reading.skim.at(level / FULL)
    else:
        document, start = _from_cursor(session)
        reading = Reading(earskim.skim(document, level / FULL), [start])
    session.say(STOPS[level])
    _read_from(session, reading)


def change_speed(session: Session, step: Step) -> None:
    levels = list(STOPS)
    if speed := pacing.named_speed(step.said):
        return read(session, min(levels, key=lambda level: abs(level - FULL / speed)))
    is_faster = step.verb is Verb.FASTER
    place = levels.index(session.visit.reading.skim.level if session.visit.reading else FULL)
    if place == (len(levels) - 1 if is_faster else 0):
        raise Trouble("That is the fastest there is. Say slower." if is_faster else "That is the full text already.")
    place += pacing.steps_of(step.said) * (1 if is_faster else -1)
    return read(session, levels[min(max(place, 0), len(levels) - 1)])


def read_on(session: Session, reading: Reading, step: int) -> None:
    if step > 0 and reading.end > len(reading.skim.document.text):
        raise Trouble("That was the end. Say read the page to start again.")
    reading.starts = [*reading.starts, reading.end] if step > 0 else reading.starts[:-1] or [0]
    _read_from(session, reading)


def _is_prose(text: str) -> bool:
    words = text.split()
    is_long = len(words) >= (_PROSE_WORDS // 2 if text.rstrip('"”').endswith((".", "!")) else _PROSE_WORDS)
    return is_long and 4 * sum(word[0].isdigit() for word in words) < len(words)


def _summarize(session: Session, document: Document) -> None:
    """From its prose, if it has some: a page's labels and counts repeat so often that they seem to matter most."""
    from earskim.readers.text import read_text

    texts = [document.text[block.start : block.end] for block in document.blocks if block.kind in _PROSE]
    if prose := [*filter(_is_prose, dict.fromkeys(texts))]:
        document = replace(read_text("\n\n".join(prose)), title=document.title)
    session.say("Summary:", *earskim.summarize(document, sentences=_SUMMARY_SENTENCES).text.splitlines())


def _deliver(session: Session, step: Step, lines: Sequence[Line] = ()) -> None:
    """The lines, or else the page."""
    level, document = session.skim_level if step.verb is Verb.SKIM else FULL, _as_document(lines) if lines else None
    heard = session.visit.reading
    # In the middle of a page, "skim this page" keeps the place.
    is_afresh = pacing.names_page(step.said) and (step.verb is Verb.READ or bool(heard and heard.is_of_part))
    if step.verb is Verb.SUMMARIZE:
        _summarize(session, document or _document(session))
    elif document or step.word or is_afresh or pacing.from_start(step.said):
        session.say(STOPS[level])
        skim = earskim.skim(document or _document(session), level / FULL, focus=step.word or None)
        _read_from(session, Reading(skim, [0], is_of_part=bool(document)))
    else:
        read(session, level)


def _is_whole_here(result: Result) -> bool:
    """A post is all on the page, and its links lead to its writer or to a reply form."""
    is_teaser = result.head.leads_away and (result.head.level or result.head.name.count(" ") > 1)
    return len(result.text) > _POST_LETTERS and not is_teaser and price(result.text) is None


def _post(result: Result) -> list[Line]:
    return lines_of(part for part in result.parts if part.kind != "button")


def _read_result(session: Session, step: Step, result: Result) -> Flow[None]:
    if _is_whole_here(result):
        return _deliver(session, step, _post(result))
    if not result.opener or result.opener.kind != "link":
        session.move_to(result.head, "result")
        return session.say(result.text)
    yield from hands.click(session, result.opener)
    return _deliver(session, step)


def _read_part(session: Session, step: Step, name: str) -> Flow[None]:
    """What is on this page comes before a link in a menu, which may only share its name."""
    page = session.page
    links = leaders(name, [part for part in page.controls if part.kind in ("link", "tab")], GOOD)
    is_plain = any(part.region not in MARGINS or likeness(name, part.name) >= SAME for part in links)
    if not is_plain and (lines := section_like(page, name)):
        return _deliver(session, step, lines)
    if links:
        yield from hands.click(session, (yield from settle(session, links)))
        if session.page.replaces(page):
            return _deliver(session, step)
        # A tab, or a link within the page, shows one part of it.
        shown = {line.text for line in page.lines}
        if lines := section_named(session.page, name) or [
            line for line in session.page.lines if line.text not in shown
        ]:
            return _deliver(session, step, lines)
        raise Trouble(f"I pressed {links[0].name}, and find no text for it. Say read the page.")
    if _POSTS.fullmatch(name) and any(map(_is_whole_here, page.results)):
        return _deliver(session, step, [line for result in page.results for line in _post(result)])
    if step.verb is Verb.READ:
        try:
            return (yield from questions.answer(session, step.rest))
        except Trouble:
            raise Trouble("I find no part by that name. Say list the headings, or read the page.") from None
    session.say("I find no part by that name, so this is the whole page")
    return _deliver(session, step)


def read_named(session: Session, step: Step) -> Flow[None]:
    """Reads, skims or summarizes the page, or the result, section or link that is named."""
    page, reference = session.page, parse_reference(step.rest)
    name = _PART_ABOUT.sub("", reference.name) if not reference.is_pointing else ""
    if re.search(r"(?i)\bth(?:is|at) section\b", step.said) and (lines := section_around(page, session.cursor)):
        return _deliver(session, step, lines)
    if reference.is_bare or reference.is_pointing:
        is_meant = step.verb is Verb.READ or bool(step.rest) or "that" in step.said
        is_result = bool(session.result) and is_meant and not session.visit.reading
    elif not (is_result := is_about_results(page, reference)):
        if (
            name
            and (lines := section_named(page, name))
            and not (has_listing(page) and page.result_of(lines[0].parts[0]))
        ):
            return _deliver(session, step, lines)
        is_result = 0 < len(results_named(page, name)) < len(page.results) and not _POSTS.fullmatch(name)
    words = step.said.removesuffix(step.rest)
    if is_result and has_listing(page) and not (pacing.from_start(words) or pacing.names_page(words)):
        return (yield from _read_result(session, step, (yield from find_result(session, reference))))
    return (yield from _read_part(session, step, name)) if name else _deliver(session, step)
