"""Words that a question and its answer use for the same thing, and words that limit what a passage says."""

import re

from earskim.assistant.english.meanings import terms_of
from earskim.english.guards.negation import NEGATIONS

_SYNONYMS = """
    weight weigh heavy | height tall high | width wide | depth deep | length long | size big dimensions | color colour
    material fabric | maker manufacturer brand developer | author wrote written writer | rating rated stars score
    price cost fare fee charge | salary pay wage | depart departure leave | arrive arrival land | start begin
    available availability stock | nonstop direct | layover stopover stop connection | hardback hardcover
    paperback softcover | wireless cordless | wifi internet | pet dog cat | child children kids
    warranty guarantee | mail email message | booking reservation | ship delivery deliver postage
"""
"""Results are filtered and columns are picked by these, where a word that is only near in meaning will not do."""
_OTHER_ANSWERS = """
    hardback hardcover paperback softcover ebook | wireless cordless wired corded bluetooth | open closed
    available stock sold unavailable | nonstop direct layover stopover stop | remote hybrid onsite
    allowed permitted forbidden prohibited banned
    refundable nonrefundable refund | new used refurbished | furnished unfurnished
"""
_RESTRICTING = (
    r"only|except\w*|exclu\w+|without|forbidden|prohibited|banned|un(?:available|supported)|cons|out of|sold out"
)
_DENIAL = re.compile(
    rf"\b(?:{'|'.join(sorted(NEGATIONS - {'few', 'little', 'zero'}))}|without|unavailable|out of stock|sold out)\b"
    r"|n['’]t\b",
    re.I,
)
_RESTRICTION = re.compile(rf"{_DENIAL.pattern}|\b(?:{_RESTRICTING})\b", re.I)
_PHRASE = re.compile(
    r"\b(?:(?P<nonstop>non[ -]stop)|(?P<material>made (?:of|from|out of))|(?P<maker>(?<=who )ma[kd]es?|made by)"
    r"|(?P<origin>comes? from|made in)|(?P<wifi>wi-fi)|(?P<unread>new(?= (?:e-?mails?|mail|messages)\b))"
    r"|(?P<checkin>check[ -]in)|(?P<checkout>check[ -]out|(?:be|get) out(?= by| of the room))"
    r"|(?P<reviews>people (?:think|say))|(?P<offered>available(?= (?:in|for|with|as) (?!stock))))\b",
    re.I,
)
SWEEPING = re.compile(r"\b(?:all|every\w*|any(?:where|one)|worldwide|international\w*|only|outside|except)\b", re.I)
"""Such a sentence may answer for a case that it does not name."""
LEANS_BACK = re.compile(r"^(?:It|They|This|These|That|Those|Such|However|But|Otherwise|Instead)\b|\b(?:[Hh]e|[Ss]he)\b")
TAKES_BACK = re.compile(
    r"(?:However|But|Except|Unless|Only|Nevertheless|That said|In fact|(?:It|This|That|They) (?:\w+ ){1,2}(?:not"
    r"|false))\b"
)
BARE_VALUE = re.compile(r"(?:yes|no|none|n/a|not \w+|included|optional|[✓✔✗✘×—-])\.?", re.I)
SUGGESTIONS = re.compile(
    r"\b(?:similar|related|recommended|(?:may|might) (?:also )?like|also (?:bought|viewed)|bought together"
    r"|recently viewed"
    r"|more like this)\b",
    re.I,
)
"""A heading over other things than the page's own."""


def _table(groups: str) -> dict[str, frozenset[str]]:
    table: dict[str, frozenset[str]] = {}
    for group in re.split(r"[|\n]", groups):
        terms = frozenset(terms_of(group))
        table |= {term: table.get(term, frozenset()) | terms for term in terms}
    return table


SYNONYMS = _table(_SYNONYMS)
OTHER_ANSWERS = _table(_OTHER_ANSWERS)
"""To "is it a hardback", "paperback" is an answer."""


def in_one_word(text: str) -> str:
    """With the phrases whose words mean something else apart put as one word."""
    return _PHRASE.sub(lambda match: match.lastgroup or "", text)


def denies(text: str) -> bool:
    return bool(_DENIAL.search(text))


def without_denials(text: str) -> str:
    return " ".join(clause for clause in re.split(r"[,;.] ", text) if not denies(clause))


def says_in_other_words(text: str, words: str) -> bool:
    """Whether it has each of them or a synonym, and not in a denial: "Nonstop" has "direct"."""
    written, terms = {*terms_of(without_denials(in_one_word(text)))}, terms_of(in_one_word(words))
    return bool(terms) and not denies(words) and all(written & SYNONYMS.get(term, {term}) for term in terms)


def restricts(text: str) -> bool:
    return bool(_RESTRICTION.search(text))
