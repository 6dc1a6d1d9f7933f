"""Skim by ear or braille: leave out the words that matter least."""

from earskim import assistant
from earskim.api import outline, read, skim
from earskim.document import Block, BlockKind, Document, Span
from earskim.errors import EarskimError
from earskim.result import Skim
from earskim.summary import rank_sentences, summarize
from earskim.topics import key_phrases

__all__ = [
    "Block",
    "BlockKind",
    "Document",
    "EarskimError",
    "Skim",
    "Span",
    "assistant",
    "key_phrases",
    "outline",
    "rank_sentences",
    "read",
    "skim",
    "summarize",
]
