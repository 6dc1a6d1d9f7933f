"""Commas and dashes that have no use once the words that they set off are gone."""

from collections.abc import Iterator
from typing import NamedTuple

from earskim.language.network import Parse
from earskim.language.passage import Passage
from earskim.language.tokens import Kind

LONGEST_INTERRUPTION = 50
"""In tokens."""
_LEADS_ON = frozenset({"case", "mark", "cc", "aux", "aux:pass", "cop", "det", "nmod:poss"})
_COMPLEMENTS = frozenset({"obj", "ccomp", "xcomp"})
_MEMBERS = frozenset({"conj", "appos", "list", "parataxis", "advcl"})


class Pause(NamedTuple):
    """The mark is heard only with some word among the tokens."""

    mark: int
    tokens: range


def _after_opening(parse: Parse, mark: int) -> Iterator[Pause]:
    """No pause comes straight after a word that still waits for its partner: "faced with, criticism"."""
    heads, relations = parse.heads, parse.relations
    ahead = range(mark + 1, min(mark + LONGEST_INTERRUPTION, len(heads)))
    waiting = {heads[j] for j in ahead if relations[j] in _COMPLEMENTS}
    for i in range(mark - 1, max(mark - LONGEST_INTERRUPTION, -1), -1):
        if i in waiting or (heads[i] > mark and relations[i] in _LEADS_ON):
            if i + 1 < mark:
                yield Pause(mark, range(i + 1, mark))
            return


def _phrase_top(parse: Parse, first: int) -> int:
    """The head of the largest phrase that starts at a token."""
    top = first
    while top < parse.heads[top] < first + LONGEST_INTERRUPTION:
        top = parse.heads[top]
    return top


def _before_aside(passage: Passage, parse: Parse, mark: int) -> Iterator[Pause]:
    """As in "sold the lamp, a copy, to museums", "but, oddly, it held" and "a polite, respectful note"."""
    kinds, heads, relations = passage.kinds, parse.heads, parse.relations
    adjective = heads[mark - 1] if relations[mark - 1] == "conj" else mark - 1
    if relations[adjective] == "amod" and heads[adjective] > mark + 1:
        yield Pause(mark, range(mark + 1, heads[adjective]))
        return
    ahead = range(mark + 2, min(mark + LONGEST_INTERRUPTION, len(kinds) - 1))
    if (closer := next((j for j in ahead if kinds[j] is kinds[mark]), None)) is not None:
        top = _phrase_top(parse, mark + 1)
        is_aside = top < closer and relations[top] in ("appos", "acl:relcl")
        following = _phrase_top(parse, closer + 1)
        is_in_list = relations[following] in _MEMBERS or heads[following] >= mark or parse.tags[closer + 1] == "CCONJ"
        if parse.tags[mark - 1] in ("CCONJ", "SCONJ", "AUX") or (is_aside and not is_in_list):
            yield Pause(mark, range(mark + 1, closer))


def _between_subject_and_verb(passage: Passage, parse: Parse, subject: int) -> Iterator[Pause]:
    """As in "The bridge, built in 1950, fell"."""
    heads, verb = parse.heads, parse.heads[subject]
    verb = next((j for j in range(subject + 1, verb) if heads[j] == verb and parse.tags[j] == "AUX"), verb)
    return (Pause(j, range(j + 1, verb)) for j in range(subject + 1, verb - 1) if passage.kinds[j] is Kind.COMMA)


def pauses(passage: Passage, parse: Parse) -> list[Pause]:
    found: list[Pause] = []
    for i, (kind, relation) in enumerate(zip(passage.kinds, parse.relations, strict=True)):
        if kind is Kind.WORD:
            if relation.startswith("nsubj") and i + 2 < parse.heads[i] < i + LONGEST_INTERRUPTION:
                found += _between_subject_and_verb(passage, parse, i)
        elif i and (kind is Kind.COMMA or kind is Kind.DASH):
            found += (*_after_opening(parse, i), *_before_aside(passage, parse, i))
    return found
