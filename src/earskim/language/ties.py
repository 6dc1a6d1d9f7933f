"""What guards read and write: a parsed passage, and which of its tokens may not be heard without which."""

from collections.abc import Callable, Container, Iterable
from typing import Literal, NamedTuple

from earskim.language.network import ROOT, Parse
from earskim.language.passage import Passage
from earskim.language.tokens import Kind

REACH = 40
"""The most tokens that a rule looks along the sentence, which keeps a run with no stop linear in time."""
ANY_NUMBER = "0"
"""As a rule's word, this stands for every number."""
NOMINALS = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM"})


class Ties:
    """Every token needs its head. Guards add units, whose tokens come and go together, and one-way needs."""

    def __init__(self, passage: Passage, parse: Parse, articles: Container[str]) -> None:
        self.passage, self._articles = passage, articles
        self.forms, self.kinds = passage.forms, passage.kinds
        self.tags, self.fine_tags, self.relations = parse.tags, parse.fine_tags, parse.relations
        self.values = parse.values[:]
        self.words = [form.lower() for form in passage.forms]
        count = len(self.words)
        self.sentence = range(0)
        """The sentence that the rules are in."""
        self.needs: list[tuple[range, int]] = []
        """Each token of the range needs the other token."""
        self.whole: set[int] = set()
        """Tokens whose phrases are already kept whole."""
        self.units = [*range(count)]
        """A token's representative, or a step towards it."""
        self.in_word = in_word = [False] * count
        for word in passage.words:
            for i in word:
                in_word[i] = True
                self.units[i] = word.start
        self.heads = heads = parse.heads[:]
        self.children: list[list[int]] = [[] for _ in range(count)]
        self.roots: list[int] = []
        for i, head in enumerate(heads):
            if in_word[i]:
                while head != ROOT and not in_word[head]:
                    head = heads[i] = heads[head]
                (self.roots if head == ROOT else self.children[head]).append(i)

    def unit(self, i: int) -> int:
        units = self.units
        while (above := units[i]) != i:
            units[i] = units[above]
            i = above
        return i

    def tie(self, one: int, other: int) -> None:
        """Neither is heard without the other."""
        if self.in_word[one] and self.in_word[other]:
            self.units[self.unit(other)] = self.unit(one)

    def tie_all(self, tokens: Iterable[int]) -> None:
        words = [i for i in tokens if self.in_word[i]]
        for i in words[1:]:
            self.tie(words[0], i)

    def bind(self, i: int) -> None:
        """The token is heard whenever its head is."""
        if self.heads[i] != ROOT:
            self.tie(self.heads[i], i)

    def guard(self, tokens: range, i: int) -> None:
        """None of the tokens is heard without token `i`."""
        if tokens and self.in_word[i]:
            self.needs.append((tokens, i))

    def bring(self, i: int, tokens: Iterable[int]) -> None:
        """Token `i` is not heard without all of the tokens."""
        for other in tokens:
            self.guard(range(i, i + 1), other)

    def bring_phrase(self, i: int, tokens: Iterable[int]) -> None:
        """The same, but for the articles among them."""
        self.bring(i, [j for j in tokens if self.words[j] not in self._articles])

    def word(self, i: int) -> str:
        """The lower-case token, or "" outside the sentence."""
        return self.words[i] if i in self.sentence else ""

    def child(self, i: int, *relations: str) -> int | None:
        for child in self.children[i]:
            if self.relations[child] in relations:
                return child
        return None

    def has_child_word(self, i: int, words: Container[str]) -> bool:
        return any(self.words[child] in words for child in self.children[i])

    def preposition(self, i: int) -> str:
        """The word that brings in a phrase or clause, or ""."""
        marker = self.child(i, "case", "mark")
        return "" if marker is None else self.words[marker]

    def phrase_start(self, i: int) -> int:
        """The first token of the subtree."""
        while self.children[i] and self.children[i][0] < i:
            i = self.children[i][0]
        return i

    def is_set_off(self, i: int) -> bool:
        """Whether a comma, dash or bracket parts a phrase from a head before it."""
        before = self.phrase_start(i) - 1
        return i > self.heads[i] and before >= 0 and not self.in_word[before] and self.words[before] not in "\"'"

    def _is_pause(self, i: int, commas: bool) -> bool:
        if self.in_word[i]:
            return False
        return self.words[i] not in "\"'" and (commas or self.kinds[i] is Kind.COLON or self.kinds[i] is Kind.STOP)

    def after(self, i: int, reach: int = REACH, *, commas: bool = True) -> range:
        """The tokens from the next one up to the next pause. With `commas` false, only a colon or stop is one."""
        stop, limit = i + 1, min(self.sentence.stop, i + 1 + reach)
        while stop < limit and not self._is_pause(stop, commas):
            stop += 1
        return range(i + 1, stop)

    def before(self, i: int, reach: int = REACH, *, commas: bool = True) -> range:
        """Likewise, back to the last pause."""
        start, limit = i, max(self.sentence.start, i - reach)
        while start > limit and not self._is_pause(start - 1, commas):
            start -= 1
        return range(start, i)

    def clause(self, i: int) -> range:
        return range(self.before(i, commas=False).start, self.after(i, commas=False).stop)

    def previous_word(self, i: int) -> int | None:
        """The nearest word before, across any punctuation."""
        return next((j for j in range(i - 1, max(self.sentence.start, i - 5) - 1, -1) if self.in_word[j]), None)

    def object_after(self, i: int) -> range:
        """From the next token to the end of the first noun or verb, found without the tree."""
        tokens = self.after(i, 7)
        for j in tokens:
            is_noun = self.tags[j] in NOMINALS and self.fine_tags[j] != "PRP$"
            goes_on = j + 1 in tokens and (self.tags[j + 1] in ("NOUN", "PROPN", "NUM") or self.words[j + 1] == "'s")
            if (is_noun and not goes_on) or (self.tags[j] == "VERB" and j == i + 1):
                return range(i + 1, j + 1)
        return tokens


class Rule(NamedTuple):
    """`apply` runs on each token whose word, fine tag or relation is one of `keys`."""

    looks_at: Literal["word", "tag", "relation"]
    keys: Iterable[str]
    apply: Callable[[Ties, int], None]
