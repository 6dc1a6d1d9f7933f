"""Skim by ear or braille: leave out the words that matter least."""

import os
from importlib import import_module

# Not from `typing`, which would take longer to load than all the rest, before the command can answer Control C.
TYPE_CHECKING = False

# Both report their use to their makers unless told not to before they load. onnxruntime's own switch comes too late.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

if TYPE_CHECKING:
    from earskim import assistant
    from earskim.api import outline, read, skim
    from earskim.document import Block, BlockKind, Document, Span
    from earskim.errors import EarskimError
    from earskim.result import Skim
    from earskim.summary import rank_sentences, summarize
    from earskim.topics import key_phrases
else:
    # Each name loads on first use, so that the command starts at once.
    _HOMES = {
        **dict.fromkeys(("outline", "read", "skim"), "api"),
        **dict.fromkeys(("Block", "BlockKind", "Document", "Span"), "document"),
        **dict.fromkeys(("rank_sentences", "summarize"), "summary"),
        "EarskimError": "errors",
        "Skim": "result",
        "key_phrases": "topics",
    }

    def __getattr__(name: str) -> object:
        if name == "assistant":
            return import_module(f"{__name__}.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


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
