"""What a voice says for a written word, and how many milliseconds each part of that takes."""

import re
import unicodedata
from collections.abc import Iterator

PART_MS = {
    "word": 79,
    "unstressed word": 28,
    "letter": 47,
    "syllable": 29,
    "spelled letter": 265,
    "foreign letter": 307,
    "number word": 329,
    "symbol": 426,
    "emoji": 744,
}

_PIECE = re.compile(
    r"(?P<latin>[a-z]+)"
    r"|(?P<number>[0-9]+(?:,[0-9]{3})*)(?:st|nd|rd|th|s\b)?(?P<decimals>\.[0-9]+)?"
    r"|(?P<dot>\.(?=[a-z]{2}))"
    r"|(?P<emoji>(?:[\U0001f1e6-\U0001f1ff]{2}|[\u2600-\u27bf\U0001f000-\U0001faff])[\U0001f3fb-\U0001f3ff]?)"
    r"|(?P<other>\S)"
)
_SILENT = re.compile("['’\xad\u0300-\u036f\u200b-\u200d]")
_SYLLABLE = re.compile(r"(?!(?<=[^aeiouyl])e[sd]?$)[aeiouy]+")
_VOWEL = re.compile("[aeiouy]")
_UNSTRESSED = frozenset(
    """a an the and or but of to in on at by for from with as is are was were be been has have had it its he she we
    you i they his her their my your that which who will would can""".split()
)
_LONGEST_NUMBER = 15


def spoken_parts(word: str) -> Iterator[tuple[str, int]]:
    """What is said for a word, as keys of PART_MS with their counts."""
    if word.isascii() and word.isalpha():
        yield from _latin_parts(word.lower())
        return
    for piece in _PIECE.finditer(_SILENT.sub("", unicodedata.normalize("NFKD", word).lower())):
        if piece["latin"]:
            yield from _latin_parts(piece["latin"])
        elif piece["number"]:
            yield "number word", _number_words(piece["number"].replace(",", "")) + len(piece["decimals"] or "")
        elif piece["emoji"]:
            yield "emoji", 1
        elif piece[0].isalnum():
            yield "foreign letter", 1
        elif piece["dot"] or piece[0] in "%&@#/*§" or unicodedata.category(piece[0]) in ("Sc", "Sm", "So"):
            yield "symbol", 1


def _latin_parts(letters: str) -> list[tuple[str, int]]:
    if letters in _UNSTRESSED:
        return [("unstressed word", 1), ("letter", len(letters))]
    # Capitals alone make no acronym: whole warnings are written in them.
    if not _VOWEL.search(letters) or len(letters) == 1:
        return [("spelled letter", len(letters))]
    return [("word", 1), ("letter", len(letters)), ("syllable", max(1, len(_SYLLABLE.findall(letters))))]


def _number_words(digits: str) -> int:
    """About how many words say a whole number: 1250 is "one thousand two hundred fifty"."""
    if digits[0] == "0" or len(digits) > _LONGEST_NUMBER:
        return len(digits)
    number, count, scale_words = int(digits), 0, 0
    if 1900 <= number < 2100:
        return 2 + (number % 10 > 0 and not 10 < number % 100 < 20)  # "nineteen ninety-eight"
    while number:
        number, group = divmod(number, 1000)
        hundreds, rest = divmod(group, 100)
        if group:
            count += 2 * (hundreds > 0) + (rest > 0) + (rest > 20 and rest % 10 > 0) + scale_words
        scale_words = 1
    return count
