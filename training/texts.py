"""Paragraphs of many genres, for the teachers to label."""

import random
from collections.abc import Iterable, Iterator
from pathlib import Path

import earskim
from earskim.document import BlockKind, Span
from earskim.language.detect import foreign_languages
from training.corpora import question_rows, read_rows
from training.page_sets import WCXB, read_pages
from training.skims import graded_paragraphs

NOVELS = ("moby-dick.epub", "standardebooks-frankenstein.epub")
SENTENCE_SETS = ("qamr_1", "qamr_2", "qasrl_1", "qasrl_2", "legal")
LEAST_PARAGRAPH_WORDS = 10
LINES_PER_PAGE = 40


def _is_english_prose(text: str) -> bool:
    is_prose = len(text.split()) >= LEAST_PARAGRAPH_WORDS and text.rstrip('"”’)')[-1] in ".?!"
    return is_prose and foreign_languages(text, [Span(0, len(text))], None) == [None]


def _web(data: Path) -> Iterator[str]:
    for page in read_pages(data / WCXB):
        yield from [line for line in map(str.strip, page.expected.splitlines()) if _is_english_prose(line)][
            :LINES_PER_PAGE
        ]


def _novels(data: Path) -> Iterator[str]:
    for name in NOVELS:
        book = earskim.read(data / "files" / "epub" / name)
        yield from (book.text[block.start : block.end] for block in book.blocks if block.kind is BlockKind.PARAGRAPH)


def _up_to(words: int, texts: Iterable[str]) -> Iterator[str]:
    pool = [*dict.fromkeys(texts)]
    random.Random(1).shuffle(pool)
    for text in pool:
        if (words := words - len(text.split())) < 0:
            return
        yield text


def unlabelled_paragraphs(data: Path) -> list[str]:
    """About one and a half million words, in a fixed order."""

    def contexts(name: str) -> list[str]:
        return [row["context"] for row in question_rows(data, name)]

    sentences = (row for name in SENTENCE_SETS for row in read_rows(data / "words" / "train" / f"{name}.jsonl.gz"))
    return [
        *_up_to(550_000, contexts("squad_roundtrip")),
        *_up_to(150_000, contexts("squadshifts_wiki")),
        *_up_to(120_000, contexts("squadshifts_reddit")),
        *_up_to(100_000, contexts("fairytaleqa")),
        *_up_to(300_000, _web(data)),
        *_up_to(90_000, _novels(data)),
        *_up_to(90_000, (" ".join(row["tokens"]) for row in sentences)),
        *(paragraph.text for paragraph in graded_paragraphs()),
    ]
