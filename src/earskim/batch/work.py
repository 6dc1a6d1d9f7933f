"""The function that a worker runs on one document, here or on a cluster. It touches no file."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from earskim import api
from earskim.batch.full_text import unmarked_page
from earskim.batch.notes import Notes, answer
from earskim.batch.recipe import Recipe
from earskim.batch.records import Facts, Job, Product, Sentence
from earskim.batch.search_words import search_words
from earskim.document import Block, BlockKind, Document, InlineKind, Page, Span
from earskim.highlight.page import OPENING_SHARE, render_page
from earskim.readers.formats import read_source
from earskim.readers.outline import count_words
from earskim.render import render
from earskim.render.heard import HeardBlock
from earskim.result import Skim
from earskim.sentences import DEFAULT_METHOD
from earskim.sentences.layout import Layout
from earskim.sentences.sheet import Sheet
from earskim.sentences.xsmobile.phrases import key_phrases
from earskim.summary import DEFAULT_SHARE, summary_of

_LONGEST_TITLE = 200


def _summary(layout: Layout, sheet: Sheet, recipe: Recipe) -> Skim:
    if recipe.make != "summaries":
        return summary_of(layout, sheet, OPENING_SHARE, None, DEFAULT_METHOD)
    keep = DEFAULT_SHARE if recipe.keep is None else recipe.keep
    return summary_of(layout, sheet, keep, recipe.sentences, recipe.method or DEFAULT_METHOD)


def _result(summary: Skim, sheet: Sheet, spans: Sequence[Span], recipe: Recipe) -> str:
    if recipe.make == "highlights":
        return render_page(summary.document, sheet, spans, votes=[])
    keep = api.DEFAULT_KEEP if recipe.keep is None else recipe.keep
    is_skim = recipe.make == "skims"
    skim = api.skim(summary.document, keep, method=recipe.method, focus=recipe.focus) if is_skim else summary
    return render(skim, recipe.format or "text")


def _levels(summary: Skim, spans: Sequence[Span]) -> list[int]:
    runs = [run for scored in summary.blocks() for run in scored.runs]
    return [runs[bisect_right(runs, span.start, key=lambda run: run.start) - 1].level for span in spans]


def _headings(document: Document, sheet: Sheet) -> list[str]:
    latest, above = "", []
    for block in document.blocks:
        if block.kind is BlockKind.HEADING:
            latest = document.text[block.start : block.end]
        above.append(latest)
    return [above[number] for number in sheet.paragraphs]


def _page(document: Document, block: Block, offset: int) -> Page | None:
    if number := block.earlier_page:
        return next((page for page in document.pages if page.number == number), Page(number, "", offset))
    return document.page_at(offset)


def _sentence(whole: Skim, number: int, span: Span) -> Sentence:
    document = whole.document
    text = document.text[span.start : span.end]
    first, last = (bisect_left(document.inlines, at, key=lambda inline: inline.start) for at in span)
    if any(inline.kind is InlineKind.DELETED for inline in document.inlines[first:last]):
        text = HeardBlock(whole, whole.block(number)).marked_up(within=span)
    page = _page(document, document.blocks[number], span.start)
    return {
        "text": text,
        "page": (page.number or None) if page else None,
        "page_label": (page.label or None) if page else None,
        "is_top": False,
    }


def _title(document: Document) -> str | None:
    title = " ".join((document.title or "").split())
    return (title if len(title) <= _LONGEST_TITLE else title[:_LONGEST_TITLE] + "…") or None


def work(job: Job) -> Product:
    """Raises EarskimError for a document that cannot be read."""
    source, recipe = job
    document = read_source(source, whole_page=recipe.whole_page)
    layout = Layout(document)
    sheet, spans = layout.sheet(), layout.spans()
    summary = _summary(layout, sheet, recipe)
    whole, levels = summary.at(1), _levels(summary, spans)
    chosen = sorted((number for number, level in enumerate(levels) if level <= summary.level), key=levels.__getitem__)
    facts: Facts = {
        "title": _title(document),
        "language": document.language or (None if sheet.code == "und" else sheet.code),
        "words": count_words(document.text),
        "pages": max((page.number for page in document.pages), default=0) or None,
        "key_phrases": key_phrases(sheet),
        "sentences": [_sentence(whole, number, span) for number, span in zip(sheet.paragraphs, spans, strict=True)],
        "notices": [*document.notices],
    }
    notes = Notes(
        facts,
        [*sheet.texts],
        [*sheet.paragraphs],
        _headings(document, sheet),
        sheet.needs,
        chosen,
        document.text,
        sheet.code,
        unmarked_page(whole, spans, facts),
    )
    result = _result(summary, sheet, spans, recipe).encode(errors="replace")
    return Product(result, search_words(document.text), notes.packed(), answer(notes, recipe.focus))
