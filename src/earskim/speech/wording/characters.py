"""Rules for every language."""

import re
import unicodedata
from functools import lru_cache

from earskim.language.cost import spoken_form
from earskim.language.script import Rule, rule
from earskim.speech.espeak_library import FASTEST_SETTING, espeak

_ADDRESS = r"(?i:\b(?:https?://|www\.)[^\s<>\"“”]*[^\s<>\"“”.,;:!?)\]'’])"
_PICTURE = r"(?:[\U0001f1e6-\U0001f1ff]{2}|[\u2600-\u27bf\u2b50\U0001f300-\U0001faff])"
_EMOJI = rf"{_PICTURE}(?:\u200d{_PICTURE})*+"
_REPEATED_EMOJI = re.compile(rf"({_EMOJI})(?: ?\1(?!\u200d))*")
_MOST_EMOJI = 4
_LINES_AND_BULLETS = re.compile(r"[\u2500-\u25ff\u2800\ufffc]")


def _plain_letters(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", match[0])


def _emoji_run(match: re.Match[str]) -> str:
    """Five stars are not one star, so a repeat is counted. With no space after it, eSpeak cuts a name to one word."""
    kinds = [(found[1], found[0].count(found[1])) for found in _REPEATED_EMOJI.finditer(match[0])]
    said = [emoji + (f" × {count}" if count > 1 else "") for emoji, count in kinds]
    if len(kinds) > _MOST_EMOJI:
        said[_MOST_EMOJI - 1 :] = [f"+ {sum(count for _, count in kinds[_MOST_EMOJI - 1 :])} emoji"]
    return f" {' , '.join(said)}{',' * said[-1][-1].isdigit()} "


@lru_cache(maxsize=4096)
def _audible(sign: str, voice: bytes) -> str:
    """eSpeak passes over the signs that it has no name for, and a tick may be all that a table's cell holds."""
    if unicodedata.category(sign) not in ("Sc", "Sm", "So") and sign not in "‰†‡":
        return sign
    if _LINES_AND_BULLETS.match(sign):
        return " "
    marks = espeak().synthesize(sign, voice, FASTEST_SETTING).marks
    is_named = any(any(mark.phonemes) for mark in marks)
    return sign if is_named else f" {unicodedata.name(sign, 'symbol').lower().removesuffix(' sign')} "


CLEANING = [
    # Control-A opens a command to eSpeak, and a null ends its text.
    rule(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " "),
    rule(r"[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff\U0001f3fb-\U0001f3ff]+", ""),
    rule(r"(?<![\d.,])\d{1,3}(?:[\xa0\u2009\u202f]\d{3}(?!\d))+", lambda match: "".join(match[0].split())),
    rule(r"[^\S\n ]", " "),
    rule(r"  +", " "),
    rule(r"[\u2010\u2011]", "-"),
    # Ligatures, Roman numerals, full-width and mathematical letters would be named by their code.
    rule(r"[\u2160-\u217f\ufb00-\ufb06\uff10-\uff19\uff21-\uff3a\uff41-\uff5a\U0001d400-\U0001d7ff]+", _plain_letters),
    rule(r"[^\W\d][\u0300-\u036f]+", lambda match: unicodedata.normalize("NFC", match[0])),
    rule(r"([-=*_~#^])\1{3,}", " "),
    rule(r"(?<![-=<])(?:--?|=)>", "→"),
    rule(r"<=", "≤"),
    rule(r">=", "≥"),
    # Angle brackets are named, except round a tag or an address, and as the marks of a quoted mail.
    rule(r"<(/?[A-Za-z](?:[^<>\s]{0,200}|[^<>]{0,200}[\"/]))>", r" \1 "),
    rule(r"(?m)^>(?: ?>)*+(?! ?[$£€]?\d)", ""),
    # Some voices pass over a hyphen before a number, and all do after a bracket.
    rule(r"(?<![^\s(\[=<>≤≥~≈])(?<!\d )[-–](?=[$£€¥₹]?\.?\d)", "−"),
]
HOSTS = [rule(_ADDRESS, lambda match: spoken_form(match[0]))]
EMOJI = [rule(rf"{_EMOJI}(?: ?{_EMOJI})*", _emoji_run)]


# eSpeak overruns a buffer, and ends the process, on a long enough word or row of initials.
LENGTHS = [rule(r"(?:\b\w ?\.\s*){10}(?=\w)", r"\g<0>, "), rule(r"\S{40}(?=\S)", r"\g<0> ")]
# In Sinhala it does so too when a long clause follows this sign.
SINHALA = [rule(r"\]", ")")]


def signs_for(voice: bytes) -> list[Rule]:
    """A sign that the voice cannot name gets its English name."""
    return [rule(r"(?<!\u200d)[^\w\0-\x7f\U0001f1e6-\U0001f1ff](?!\u200d)", lambda match: _audible(match[0], voice))]
