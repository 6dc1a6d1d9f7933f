"""Each textual unit's summary and key phrases."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from earskim.document import Block, BlockKind, Document, InlineKind
from earskim.levels import FULL, Run
from earskim.result import ScoredBlock, Skim
from earskim.sentences import DEFAULT_METHOD
from earskim.sentences.choice import entry_order
from earskim.sentences.layout import Layout
from earskim.sentences.shares import ALL_SENTENCES
from earskim.sentences.sheet import Sheet
from earskim.sentences.xsmobile.idf import IdfTable
from earskim.sentences.xsmobile.phrases import key_phrases
from earskim.site.gateway.choices import Choices
from earskim.site.gateway.units import is_title, textual_units

KEY_PHRASES = 3
_LONGEST_LABEL = 40
_SHORT_ITEM = 50
_LEAST_LEFT_OUT = 30
_LEAST_FOR_PHRASES = 80
"""All four are in characters."""
_MOST_SHOWN = 0.85
_SENTENCE_ENDS = tuple('.!?:…"”’)。！？：।؟')


@dataclass(frozen=True)
class Unit:
    whole: Skim
    summary: Skim | None
    """None when it would leave out too little to be worth opening."""
    sentences: int
    key_phrases: list[str]

    @property
    def shown(self) -> Skim:
        return self.summary or self.whole


def _is_running_text(block: Block) -> bool:
    return block.kind in (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM) and block.cell is None


def _is_label(document: Document, block: Block) -> bool:
    """A few words, such as a date, a price or "Warning"."""
    is_sentence = document.text.endswith(_SENTENCE_ENDS, block.start, block.end)
    return block.end - block.start <= _LONGEST_LABEL and not is_sentence and not block.list_depth


def _is_link(document: Document, block: Block) -> bool:
    links = sum(each.end - each.start for each in document.inlines_in(block) if each.kind is InlineKind.LINK)
    return links > 0.8 * (block.end - block.start)


def _is_signpost(document: Document, block: Block) -> bool:
    """A summary keeps them all."""
    return _is_running_text(block) and (_is_label(document, block) or _is_link(document, block))


def _heads_the_next(document: Document, block: Block) -> bool:
    """Without the sentence after it, "Warning" would seem to be about whichever sentence is chosen next."""
    has_digits = any(map(str.isdigit, document.text[block.start : block.end]))
    return _is_signpost(document, block) and not (has_digits or _is_link(document, block))


def _short_lists(sheet: Sheet) -> Iterator[tuple[int, int]]:
    """Pairs of sentences that come together: a part of a list of ingredients would pass for all of it."""
    depths = sheet.list_depths or ()
    for is_list, members in groupby(range(len(depths)), lambda i: depths[i] > 0):
        items = [*members]
        if is_list and sum(len(sheet.texts[i]) for i in items) <= _SHORT_ITEM * len(
            {sheet.paragraphs[i] for i in items}
        ):
            has_lead_in = items[0] > 0 and _is_lead_in(sheet.texts[items[0] - 1])
            yield from pairwise([items[0] - 1] * has_lead_in + items)


def _is_lead_in(sentence: str) -> bool:
    return sentence.endswith((":", "："))


def _needs(sheet: Sheet) -> list[list[int]]:
    needed = [own[:] for own in sheet.needs]
    for first, second in _short_lists(sheet):
        needed[first].append(second)
        needed[second].append(first)
    # Or "She also said:" would seem to introduce whichever sentence is chosen next.
    for number, (block, following) in enumerate(pairwise(sheet.paragraphs)):
        if _is_lead_in(sheet.texts[number]) and following <= block + 1:
            needed[number].append(number + 1)
    return needed


def _exhibit_after(blocks: Sequence[Block], number: int) -> Iterator[int]:
    """The table, code or picture that a block's last sentence introduces."""
    for later in range(number + 1, len(blocks)):
        block, before = blocks[later], blocks[later - 1]
        is_same_table = block.cell and before.cell and block.cell.table == before.cell.table
        if _is_running_text(block) or not (later == number + 1 or is_same_table or before.kind is BlockKind.CAPTION):
            return
        yield later


def _chosen(sheet: Sheet, units: Sequence[Sequence[int]], headed: set[int], choices: Choices) -> set[int]:
    """The method picks within each unit, and a picked sentence brings what it cannot be understood without.

    Those in `headed` stay in any case.
    """
    needed, chosen = _needs(sheet), set[int]()
    if choices.method != DEFAULT_METHOD:
        unit_of = {sentence: number for number, unit in enumerate(units) for sentence in unit}
        sheet = replace(sheet, paragraphs=[unit_of.get(i, -1) for i in range(len(sheet.texts))])
    turns = {i: turn for turn, group in enumerate(entry_order(sheet, choices.method)) for i in group}
    for unit in units:
        own, wanted = set(unit), max(1, (len(unit) * choices.keep + 50) // 100)
        wanted -= len(own & chosen)
        for sentence in sorted(unit, key=turns.__getitem__):
            waiting = [sentence] if wanted > 0 or sentence in headed else []
            while waiting:
                if (entering := waiting.pop()) not in chosen:
                    chosen.add(entering)
                    wanted -= entering in own
                    waiting += needed[entering]
    return chosen


def _skim(document: Document, scored: Sequence[ScoredBlock], keep: float) -> Skim:
    part = replace(document, blocks=tuple(each.block for each in scored), groups=())
    return Skim(part, keep, "", lambda number, _: scored[number], is_summary=True)


def _always_heard(scored: ScoredBlock) -> ScoredBlock:
    tokens = [token._replace(level=0) for token in scored.tokens]
    return replace(scored, runs=[Run(scored.block.start, scored.block.end, 0)], _find_tokens=lambda: tokens)


def _length(spans: Iterable[tuple[int, int]]) -> int:
    return sum(end - start for start, end in spans)


class Digest:
    def __init__(self, document: Document, choices: Choices, idf: IdfTable | None) -> None:
        layout, blocks = Layout(document), document.blocks
        self._sheet = sheet = layout.sheet(idf)
        # Templates often declare English whatever the text is, and the voice would follow them.
        is_believed = sheet.code == "und" or (document.language or "").lower().split("-")[0] == sheet.code
        self.document = document if is_believed else replace(document, language=sheet.code)
        kept = {n for n, block in enumerate(blocks) if is_title(block) or _is_signpost(document, block)}
        in_block: dict[int, list[int]] = {}
        for sentence, number in enumerate(sheet.paragraphs):
            if _is_running_text(blocks[number]) and number not in kept:
                in_block.setdefault(number, []).append(sentence)
        cuts = [*textual_units(document)]
        sentences = [[i for number in cut for i in in_block.get(number, ())] for cut in cuts]
        self._is_shortened = choices.keep < 100
        headed = {own[0] for n, own in in_block.items() if n and _heads_the_next(document, blocks[n - 1])}
        chosen = _chosen(sheet, sentences, headed, choices) if self._is_shortened and in_block else set()
        levels = [0 if i in chosen else ALL_SENTENCES for i in range(len(sheet.texts))]
        scored = [layout.score_block(number, levels) for number in range(len(blocks))]
        for number, (*_, last) in in_block.items():
            if last in chosen and _is_lead_in(sheet.texts[last]):
                kept.update(_exhibit_after(blocks, number))
        for number in kept:
            scored[number] = _always_heard(scored[number])
        self.units = [self._unit(scored[cut.start : cut.stop], own) for cut, own in zip(cuts, sentences, strict=True)]

    def _unit(self, scored: Sequence[ScoredBlock], sentences: Sequence[int]) -> Unit:
        whole, summary = _skim(self.document, scored, 1), _skim(self.document, scored, 0)
        length, shown = _length(span for each in scored for span in each.heard(FULL)), _length(summary.spans)
        is_worth_it = self._is_shortened and sentences and shown <= min(_MOST_SHOWN * length, length - _LEAST_LEFT_OUT)
        texts, sheet = [self._sheet.texts[i] for i in sentences], self._sheet
        phrases = []
        if sum(map(len, texts)) >= _LEAST_FOR_PHRASES:
            phrases = key_phrases(Sheet(texts, [0] * len(texts), None, sheet.code, sheet.idf), KEY_PHRASES)
        return Unit(whole, summary if is_worth_it else None, len(sentences), phrases)
