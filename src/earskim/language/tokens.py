"""Split a sentence into tokens, close to the way the English Web Treebank does."""

import re
from enum import IntEnum

from earskim.english.basics.spelling import ABBREVIATIONS, CLITICS, FUSED_END, FUSED_START


class Kind(IntEnum):
    """The numbers are those of the groups in the token pattern."""

    WORD = 1
    COMMA = 2
    DASH = 3
    """A dash, a bullet or an ellipsis: it parts words even with no space around it."""
    COLON = 4
    STOP = 5
    BRACKET = 6
    """A bracket or a quotation mark."""


_LETTER = r"[\w\u00ad\u0300-\u036f\u200b-\u200d\u2060\ufeff]"
_CLITIC = rf"(?i:{CLITICS})(?!{_LETTER})"
# A sentence's last full stop is its own token, even when it also ends an abbreviation.
_INNER_DOT = r"\.(?=[?!]|\W{0,8}\w)"
_WORD = "|".join(
    [
        rf"(?!(?i:{FUSED_START}{FUSED_END}))[A-Za-z]++(?=[ ,])",  # the common case first, for speed
        r"(?:https?://|www\.)(?:[^\s()<>\[\]{}\"“”]|\([^\s()]*\))+(?<![.,;:!?'’…])",
        r"\w[\w.+-]{0,63}@\w+(?:[.-]\w+)+",
        rf"(?:[A-Za-z]\.)+[A-Za-z](?!{_LETTER})(?:{_INNER_DOT})?",
        rf"(?:{ABBREVIATIONS}){_INNER_DOT}",
        rf"\d+(?:[.,:/]\d+)+{_LETTER}*",
        _CLITIC,
        rf"(?i:{FUSED_START}(?={FUSED_END}(?!{_LETTER})))",
        rf"(?:(?<![^\s(])(?:\.|--))?(?:(?!{_CLITIC})(?:{_LETTER}|(?<=\w)['’.&](?=\w)))+",
        r"(?<=\w)–(?=\w)|(?<![\w–])–(?=\d)",  # a range's dash or a minus sign
        r"(?<!\s)[-‐‑](?!-)|[-‐‑](?![\s-])",
        r"[^\s,;:.!?…\-‐‑–—―•·○●▪■►|()\[\]{}\"'“”‘’«»]",
    ]
)
_TOKEN = re.compile(rf"({_WORD})|(,)|(\.\.+|[…•·○●▪■►|]|[-‐‑–—―]+)|([;:])|(\.|[!?]+)|(\S)")
_KINDS = (Kind.WORD, *Kind)


def tokenize(text: str, start: int, end: int) -> list[tuple[int, int, Kind]]:
    """Each token's start, end and kind. Every character but white space is in one token."""
    return [(match.start(), match.end(), _KINDS[match.lastindex or 0]) for match in _TOKEN.finditer(text, start, end)]
