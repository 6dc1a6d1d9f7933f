"""Past three times the speed, what leaves is an item: a sentence, or a whole list item, table, image or code block."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby

from earskim.dial.draft import Draft
from earskim.document import BlockKind, Document, Entry, EntryKind
from earskim.language.tagging import Word, tag_sentences, tag_words
from earskim.sentences.frames import frame_needs
from earskim.sentences.sheet import Sheet

_LONGEST_DETAIL = 8
"""In words."""


@dataclass
class Item:
    parts: list[tuple[int, range]]
    """Each of its drafts' place in the section, with the numbers of the words."""
    text: str
    is_statement: bool
    """Whether it can be ranked as a sentence. Tables, images, code and lists of links cannot."""
    language: str | None = None
    origin: int = 0
    """Where the text starts in its passage."""
    needs: list[int] = field(default_factory=list)
    """The items that are heard whenever this one is."""


def _sentences(place: int, draft: Draft) -> Iterator[Item]:
    passage = draft.passage
    for words, sentence, language in zip(draft.sentence_words, passage.sentences, draft.languages, strict=True):
        start, end = passage.span(sentence)
        yield Item([(place, words)], passage.text[start:end], True, language, start)


def _tagged(statements: Sequence[Item], drafts: Sequence[Draft]) -> Iterator[list[Word]]:
    """Only short list items have not been parsed yet."""
    unparsed = tag_sentences([item.text for item in statements if not drafts[item.parts[0][0]].parse])
    for item in statements:
        place, numbers = item.parts[0]
        passage, parse = drafts[place].passage, drafts[place].parse
        written = [] if item.language else passage.words[numbers.start : numbers.stop]
        yield tag_words(passage, written, parse, origin=item.origin) if parse else next(unparsed)


def _names(drafts: Sequence[Draft]) -> dict[Entry, int]:
    """The place of each entry's name, unless that is a heading, which is always heard."""
    firsts = {draft.block.entry: place for place, draft in reversed([*enumerate(drafts)])}
    return {entry: place for entry, place in firsts.items() if entry and drafts[place].block.kind is BlockKind.TERM}


def _name_of_unfinished_entry(document: Document, drafts: Sequence[Draft]) -> int | None:
    """It never leaves, since what the next section has of its entry may be heard."""
    last = drafts[-1].block
    following = bisect_right(document.blocks, last.start, key=lambda block: block.start)
    goes_on = following < len(document.blocks) and document.blocks[following].entry == last.entry
    return _names(drafts).get(last.entry) if last.entry and goes_on else None


def _is_detail(draft: Draft) -> bool:
    """A post's date, score or the like, which is no sentence to be ranked."""
    entry, passage = draft.block.entry, draft.passage
    is_in_post = entry is not None and entry.kind is EntryKind.POST and not draft.block.list_depth
    return is_in_post and len(passage.words) <= _LONGEST_DETAIL and passage.text[-1] not in ".!?:"


def _items(document: Document, drafts: Sequence[Draft]) -> Iterator[Item]:
    staying = _name_of_unfinished_entry(document, drafts)
    worded = [(place, draft) for place, draft in enumerate(drafts) if draft.levels and place != staying]
    for _, group in groupby(worded, lambda pair: pair[1].block.cell.table if pair[1].block.cell else ~pair[0]):
        members = [*group]
        place, first = members[0]
        if first.is_prose and not _is_detail(first):
            yield from _sentences(place, first)
        elif first.block.kind is not BlockKind.HEADING or first.block.cell:
            text = " ".join(draft.passage.text for _, draft in members)
            is_statement = first.block.kind is BlockKind.LIST_ITEM and first.block.cell is None
            yield Item([(place, range(len(draft.levels))) for place, draft in members], text, is_statement)


def section_items(document: Document, drafts: Sequence[Draft]) -> tuple[list[Item], Sheet]:
    """A section's items with what each needs, and a sheet of those that are statements."""
    items = [*_items(document, drafts)]
    numbers = [number for number, item in enumerate(items) if item.is_statement]
    statements = [items[number] for number in numbers]
    headings = [draft.passage.text for draft in drafts if draft.block.kind is BlockKind.HEADING]
    sheet = Sheet(
        [item.text for item in statements],
        [item.parts[0][0] for item in statements],
        title=" ".join(headings) or document.title,
        language=document.language,
        tagged=partial(_tagged, statements, drafts),
    )
    for item, needed in zip(statements, sheet.needs if statements else [], strict=True):
        item.needs += [numbers[other] for other in needed]
    # Tables, code and terms are not on the sheet, but they too have frames, or are one.
    places = [item.parts[0][0] for item in items]
    depths = [drafts[place].block.list_depth for place in places]
    entries = [drafts[place].block.entry for place in places]
    for number, frame in frame_needs([item.text for item in items], places, depths):
        if entries[frame] in (None, entries[number]):
            items[number].needs.append(frame)
    for number, place in enumerate(places[:-1]):
        if drafts[place].block.kind is BlockKind.TERM and entries[number] == entries[number + 1]:
            items[number + 1].needs.append(number)
    # Without its own name, a post would be heard under the name of an earlier one.
    names, number_at = _names(drafts), {place: number for number, place in enumerate(places)}
    for number, entry in enumerate(entries):
        if entry and (name := number_at.get(names.get(entry, -1))) is not None and name != number:
            items[number].needs.append(name)
    return items, sheet
