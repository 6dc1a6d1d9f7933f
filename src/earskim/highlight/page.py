"""Puts the page together: markup, style, script, and the numbers that the script works with."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import PurePath
from string import Template

from earskim.document import Document, Span
from earskim.highlight.article import Article
from earskim.highlight.comparison import comparison
from earskim.highlight.likeness import UNIT_LENGTH, term_vectors
from earskim.highlight.wording import READERS, as_markup, method_name
from earskim.levels import EVERY_SENTENCE, FULL
from earskim.plurals import counted
from earskim.render.assets import joined_modules, policy_hash, read_asset
from earskim.render.heard import printable
from earskim.sentences import DEFAULT_METHOD, METHODS, score_sentences
from earskim.sentences.choice import entry_order
from earskim.sentences.sheet import Sheet

OPENING_SHARE = 0.2
"""Of the sentences, highlighted when the page opens."""


def _opening_highlights(order: list[list[int]], count: int) -> set[int]:
    chosen: set[int] = set()
    for group in order:
        if len(chosen) < count:
            chosen.update(group)
    return chosen


def _title(document: Document) -> str:
    return (document.title or "").strip() or PurePath(document.source or "").name or "Untitled text"


def render_page(document: Document, sheet: Sheet, spans: Sequence[Span], votes: Sequence[int]) -> str:
    """`votes` has a count for each sentence, or is empty."""
    sentences = [printable(document.text[start:end]) for start, end in spans]
    groups = {method: entry_order(sheet, method) for method in METHODS}
    orders = {method: [index for group in order for index in group] for method, order in groups.items()}
    if votes:
        orders[READERS] = sorted((i for i, count in enumerate(votes) if count), key=lambda i: -votes[i])
    count = max(1, round(OPENING_SHARE * len(spans)))
    article = Article(document, spans, _opening_highlights(groups[DEFAULT_METHOD], count), votes)
    # Only numbers and our own names: none of the document's text goes near the script.
    data = {
        "key": hashlib.sha256(json.dumps(sentences).encode()).hexdigest()[:16],
        "orders": orders,
        "needs": {DEFAULT_METHOD: sheet.needs},
        "vectors": term_vectors(sheet.terms),
        "unitLength": UNIT_LENGTH,
        "wordRuns": article.word_runs,
    }
    language = as_markup(document.language or (sheet.code if sheet.code != "und" else "en"))
    scores = {method: score_sentences(sheet, method) for method in METHODS} if votes else {}
    style = "".join(read_asset(f"highlight/{name}.css") for name in ("page", "tables", "text"))
    script, title = joined_modules("highlight/main.js"), _title(document)
    return Template(read_asset("highlight/page.html")).substitute(
        style=style,
        style_hash=policy_hash(style),
        script=script,
        script_hash=policy_hash(script),
        data=json.dumps(data, separators=(",", ":")),
        title=as_markup(title),
        heading=article.title or f'<h1 dir="auto">{as_markup(title)}</h1>',
        language=language,
        size=counted(len(spans), "sentence"),
        total=len(spans),
        count=count,
        least_level=EVERY_SENTENCE,
        full_level=FULL,
        methods="".join(f'<option value="{method}">{as_markup(method_name(method))}</option>' for method in orders),
        comparison_link='<a href="#comparison">Readers and methods</a>' if votes else "",
        comparison=comparison(sentences, votes, scores, language) if votes else "",
        body=article.body,
    )
