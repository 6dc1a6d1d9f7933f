"""Ranks and word levels for a page's blocks, in the format that web/responsive/annotation.js reads."""

import json
import re
from array import array
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from earskim import api
from earskim.document import Block, BlockKind, Document
from earskim.errors import NoTextError
from earskim.levels import FULL, Run
from earskim.readers.html import read_html
from earskim.readers.passages import assemble
from earskim.sentences.choice import entry_order
from earskim.sentences.layout import Layout
from earskim.site.annotation.blocks import PageBlock

_PROSE = (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM)
_NOT_A_LETTER = re.compile(r"[\W\d_]+")
_STOP = re.compile(r"[.!?。！？।؟](?!\w)")
_COMPARED_LETTERS = 30
_LONGEST_LABEL = 80
"""Outside the main text, a block as short as this with no stop is a menu's item or the like."""


class _Sentence(NamedTuple):
    block: int
    start: int
    """In its block."""


def text_key(text: str) -> int:
    """The sdbm hash of the text in UTF-16."""
    key = 0
    for unit in array("H", text.encode("utf-16", "surrogatepass"))[1:]:
        key = (key * 65599 + unit) & 0xFFFFFFFF
    return key


def _ends(text: str) -> tuple[str, str]:
    """Enough to know a block again after the reader has rewritten its formulas, note marks or spaces."""
    letters = _NOT_A_LETTER.sub("", text) or text
    return letters[:_COMPARED_LETTERS], letters[-_COMPARED_LETTERS:]


def _parts(blocks: Sequence[PageBlock], main: Document) -> dict[tuple[bool, int], list[int]]:
    """The numbers of the blocks that are ranked together, by whether they are outside the main text, and by article.

    Which element will get a summary is not known yet. A post must not lose its opening to a cookie notice before it.
    """
    in_main = {end for b in main.blocks if b.cell is None for end in _ends(main.text[b.start : b.end])}
    parts: dict[tuple[bool, int], list[int]] = {}
    for number, block in enumerate(blocks):
        text, kind = block.passage.text, block.passage.kind
        is_outside = in_main.isdisjoint(_ends(text))
        is_label = is_outside and len(text) <= _LONGEST_LABEL and not _STOP.search(text)
        if kind is BlockKind.HEADING or (kind in _PROSE and not is_label):
            parts.setdefault((is_outside, block.article), []).append(number)
    return {key: part for key, part in parts.items() if any(blocks[n].passage.kind in _PROSE for n in part)}


def _entry_groups(document: Document, numbers: Sequence[int]) -> list[list[_Sentence]]:
    """The sentences in the order of `earskim summarize`."""
    layout = Layout(document)
    sheet = layout.sheet()
    sentences = [
        _Sentence(numbers[place], span.start - document.blocks[place].start)
        for place, span in zip(sheet.paragraphs, layout.spans(), strict=True)
    ]
    return [[sentences[number] for number in group] for group in entry_order(sheet)]


def _percent_pairs(runs: Iterable[Run]) -> list[int]:
    """Levels are rounded up to whole percents, so a whole percent keeps just what `earskim skim` does."""
    merged = groupby(runs, lambda run: -(-run.level * 100 // FULL))
    return [number for percent, alike in merged for number in (sum(run.end - run.start for run in alike), percent)]


def _unthinned(runs: Sequence[Run], block: Block) -> list[Run]:
    return [Run(block.start, block.end, min(run.level for run in runs))]


def encoded_levels(blocks: Sequence[PageBlock], markup: str, name: str) -> str:
    """Empty for a page with no prose."""
    try:
        main = read_html(markup, name)
    except NoTextError:
        main = Document("", ())
    placed: list[tuple[bool, float, list[_Sentence]]] = []
    levels: dict[int, list[int]] = {}
    for (is_outside, article), numbers in _parts(blocks, main).items():
        passages = [blocks[number].passage for number in numbers]
        headings = (passage.text for passage in passages if passage.kind is BlockKind.HEADING)
        title = next(headings, main.title) if is_outside and article else main.title
        document = assemble(passages, name, title, main.language)
        groups = _entry_groups(document, numbers)
        placed += [(is_outside, place / len(groups), group) for place, group in enumerate(groups)]
        for number, scored in zip(numbers, api.skim(document).blocks(), strict=True):
            runs = _unthinned(scored.runs, scored.block) if blocks[number].has_formula else scored.runs
            levels[number] = _percent_pairs(runs)

    starts: dict[int, dict[int, int]] = {}
    for rank, (_, _, group) in enumerate(sorted(placed)):
        for block, start in group:
            starts.setdefault(block, {})[start] = rank
    entries: dict[int, list[object]] = {}
    # Of blocks with the same text, the one that is ranked best speaks for all.
    for number, ranks in starts.items():
        text, ordered = blocks[number].text, sorted(ranks)
        lengths = (end - start for start, end in pairwise([0, *ordered[1:], len(text)]))
        pairs = [each for length, start in zip(lengths, ordered, strict=True) for each in (length, ranks[start])]
        entries.setdefault(key := text_key(text), [key, pairs, levels[number]])
    return json.dumps([*entries.values()], separators=(",", ":")) if entries else ""
