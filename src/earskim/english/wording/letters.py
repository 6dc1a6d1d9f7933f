"""English rules for Roman numerals and capitals."""

import re

from earskim.english.basics.numerals import value_of
from earskim.english.wording.dates import ordinal
from earskim.language.script import rule

_NUMBERED = """chapter part book volume act scene section article title canto war phase stage type class grade level
    schedule table figure appendix annex tier division""".split()
_RULERS = """Alexander Alfonso Benedict Catherine Charles Clement Constantine Edward Elizabeth Ferdinand Francis
    Frederick George Gregory Henry Innocent Ivan James John Leo Louis Mary Napoleon Nicholas Paul Peter Philip Pius
    Ramesses Richard Wilhelm William""".split()
_NUMERAL = r"(?P<numeral>[IVXLC]{2,9}|[VX]|I(?=[.,;:)]|$| (?:and|of|in|is|was|to|[a-z]+s)\b))(?![\w-]|['’][^s])"
_SHOUTED = r"\b[A-Z][A-Z'’]*+(?:,? [A-Z][A-Z'’]*+)+(?!\w)"
# eSpeak spells these whenever they are in capitals.
_SHOUTED_PRONOUN = re.compile(r"(?<!\bTHE )(?<!\bAN )(?<!\bOUR )(?<!\bYOUR )\b(?:IT(?:['’]S)?|(?<= )US)\b")
_SHOUTED_WORD = re.compile(
    r"\b(?:DO|NOT|DON['’]T|IS|WAS|TO|WITH|IF|LET|CALL|CONTACT|ABOUT|JOIN|TELL|HELP|FOLLOW|KEEP|STOP|USE|GET|READ)\b"
)


def _counted(match: re.Match[str]) -> str:
    number = value_of(match["numeral"])
    return f"{match['lead']}{number}" if number else match[0]


def _regnal(match: re.Match[str]) -> str:
    number = value_of(match["numeral"])
    return f"{match['lead']}the {ordinal(number)}" if number else match[0]


def _shouted(match: re.Match[str]) -> str:
    return _SHOUTED_PRONOUN.sub(lambda word: word[0].lower(), match[0]) if _SHOUTED_WORD.search(match[0]) else match[0]


ROMAN_NUMERALS = [
    # "In this chapter I was" and "the type I use" have no numeral.
    rule(rf"\b(?P<lead>(?i:{'|'.join(_NUMBERED)})s? )(?:(?!I\b)|(?<![a-z] )|(?=I[.,;:)]|I$)){_NUMERAL}", _counted),
    rule(rf"\b(?P<lead>(?:{'|'.join(word.title() for word in _NUMBERED)}) ){_NUMERAL}", _counted),
    rule(rf"\b(?P<lead>(?:{'|'.join(_RULERS)}) )(?!I (?!of\b)|[IVX]\. [A-Z]){_NUMERAL}", _regnal),
    rule(r"^(?P<lead>)(?P<numeral>(?!IV\b)[IVXL]{2,9}|IV(?=\.))(?=[.:]|$)", _counted),
    # eSpeak says "roman four", which will do for any other numeral but not for a drip.
    rule(r"\bIV\b", "I.V"),
]
CAPITALS = [
    rule(_SHOUTED, _shouted),
    rule(r"(?:(?<=\b[Tt]he )|(?<=\())WHO\b|\bWHO(?= (?:sa(?:id|ys)|guid|recomm|estim|report|offici))", "W.H.O"),
    # The hyphen makes it the letter, where "vitamin A is" would have the article.
    rule(r"(?<=[a-z] )A(?= [a-z])", "A-"),
]
