"""Summaries of whole sentences. Heavy modules load on first use."""

from collections.abc import Iterable
from numbers import Integral
from typing import TYPE_CHECKING

from earskim.document import Document, Span
from earskim.errors import OptionError, check_choice
from earskim.levels import threshold
from earskim.result import Skim
from earskim.sentences import DEFAULT_METHOD, METHODS, score_sentences

if TYPE_CHECKING:
    from earskim.sentences.layout import Layout
    from earskim.sentences.sheet import Sheet
    from earskim.sentences.xsmobile.idf import IdfTable

DEFAULT_SHARE = 0.3


def document_sheet(document: Document, idf: "IdfTable | None" = None) -> tuple["Sheet", list[Span]]:
    """A document's prose sentences, or all its sentences when it has no prose, and where they are in its text."""
    from earskim.sentences.layout import Layout

    layout = Layout(document)
    return layout.sheet(idf), layout.spans()


def summarize(
    document: Document | str,
    keep: float = DEFAULT_SHARE,
    *,
    sentences: int | None = None,
    method: str | None = None,
    idf: "IdfTable | None" = None,
) -> Skim:
    """The most salient sentences in reading order: a share `keep` of them but at least one, or exactly `sentences`.

    A str is always text, never a path. `idf` is a table for the XSMobile methods.
    """
    from earskim.readers.text import read_text
    from earskim.sentences.layout import Layout

    if not isinstance(document, Document | str):
        raise TypeError(f"summarize takes text or a Document from earskim.read, not {type(document).__name__}.")
    name = DEFAULT_METHOD if method is None else method
    check_choice("method", name, METHODS)
    threshold(keep)
    if sentences is not None and not (isinstance(sentences, Integral) and sentences >= 1):
        raise OptionError(f"Sentences must be a whole number of 1 or more, not {sentences!r}.")
    layout = Layout(read_text(document) if isinstance(document, str) else document)
    return summary_of(layout, layout.sheet(idf), keep, sentences, name)


def summary_of(layout: "Layout", sheet: "Sheet", keep: float, sentences: int | None, method: str) -> Skim:
    """For a caller that has checked the options, and has other uses for the layout and its sheet."""
    from earskim.sentences.choice import entry_order
    from earskim.sentences.shares import levels_by_count, levels_by_share

    order, whole = entry_order(sheet, method), layout.document
    if sentences is None:
        levels = levels_by_share(order)
    else:
        keep, levels = levels_by_count(order, int(sentences))
    return Skim(
        whole, keep, method, lambda at, _: layout.score_block(at, levels), is_summary=True, notices=whole.notices
    )


def rank_sentences(sentences: Iterable[str], method: str | None = None, title: str | None = None) -> list[float]:
    """One score for each sentence of a text, given in reading order; higher is more salient."""
    from earskim.sentences.sheet import Sheet

    texts = list(sentences)
    if isinstance(sentences, str) or not all(isinstance(text, str) for text in texts):
        raise TypeError("rank_sentences takes a list of sentences, each a str; summarize takes a whole text.")
    return score_sentences(Sheet(texts, [0] * len(texts), title), DEFAULT_METHOD if method is None else method)
