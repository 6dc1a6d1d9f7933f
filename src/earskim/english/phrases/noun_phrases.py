"""The noun phrases of an English sentence that can be heard alone without saying something else.

A phrase keeps every word that could change what it names, or is not offered at all.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from earskim.english.basics.lexicon import ARTICLES, MONTHS, POSSESSIVES, TIME_UNITS, WEEKDAYS, nouns, verbs, words
from earskim.english.guards.negation import NEGATIONS
from earskim.english.phrases.names import LOOSE_LINKS, name_words
from earskim.language.mentions import NOT_REAL, Mention
from earskim.language.tagging import NOUNS, VERBS, Word

LONGEST_PHRASE = 7
NO_TOPIC = (
    nouns("thing way lot kind type sort part example case time number bit fact reason option one today article post")
    | nouns("guide page section paper figure table step tip question result point end use need variety range")
    | words("people etc etc. tomorrow yesterday percent")
    | TIME_UNITS
    | MONTHS
    | WEEKDAYS
)
_MODIFIERS = ("amod", "compound", "flat", "nmod:desc")
_SMALL_WORDS = ("ADP", "DET", "CCONJ", "PART")
_DENIALS = NEGATIONS | verbs("lack deny") | words("without absence devoid instead myth myths")
_DENIALS_OF_TWO_WORDS = ("free of", "free from", "far from", "rather than", "failed to", "fails to", "unable to")
_NOT_DENIALS = ("a few", "a little", "the few", "not only", "not just")
_EXISTING = verbs("exist occur happen observe report detect record note", "seen found")
_NEAR_DENIAL = 2
# Leaving these out cannot turn a thing into something else.
_VAGUE = words(
    "other many several various such same own certain particular different more most much numerous multiple"
    " additional further specific whole entire following new good great best better right perfect excellent amazing"
    " important main key next above useful"
)
_ENDS_IN_S = re.compile(r"[a-z]{2,}(?<![siu])(?<!ic)s")
_ENDS_IN_ED = re.compile(r"[a-z]{3,}(?<!e)ed")
_PLURAL_MODIFIERS = words(
    "sports sales news arms rights operations systems communications weapons savings earnings emissions services"
    " benefits settings materials resources relations affairs arts goods skills customs drugs species series diabetes"
    " lens bias canvas kids jobs parts"
)
_OBJECT_OPENERS = ARTICLES | POSSESSIVES | words("all this these those them us me him")


def _since_denial(sentence: Sequence[Word]) -> list[int]:
    """For each word, how far back in its clause a negation is; 0 for none."""
    forms = ["", *(word.lower for word in sentence), ""]
    distances, distance = [], 0
    for word, before, after in zip(sentence, forms, forms[2:], strict=False):
        distance = 0 if ";" in word.gap or word.lower == "but" else distance
        distances.append(distance)
        distance += bool(distance)
        pairs = (f"{before} {word.lower}", f"{word.lower} {after}")
        is_denial = word.lower in _DENIALS or word.lower.endswith("n't") or pairs[0] in _DENIALS_OF_TWO_WORDS
        is_name = word.form in ("Little", "Zero") and word.tag == "PROPN"
        if is_denial and not is_name and not any(pair in _NOT_DENIALS for pair in pairs):
            distance = 1
    return distances


class _Sentence:
    def __init__(self, sentence: Sequence[Word]) -> None:
        self._words = sentence
        self._since_denial = _since_denial(sentence)
        self._children: list[list[int]] = [[] for _ in range(len(sentence) + 1)]  # the last holds the root
        for i, word in enumerate(sentence):
            self._children[word.head].append(i)
        self._is_headline = all(not word.form.islower() or word.tag in _SMALL_WORDS for word in sentence)
        self._is_shouted = len(sentence) > 2 and "".join(word.form for word in sentence).isupper()
        self._is_name = [False] * len(sentence) if self._is_shouted else name_words(sentence)
        self._has_verb = any(word.tag in VERBS for word in sentence)

    def _follows(self, i: int) -> bool:
        return i < len(self._words) and self._words[i].follows

    def _form(self, i: int) -> str:
        return self._words[i].lower if 0 <= i < len(self._words) else ""

    def _is_noun(self, i: int) -> bool:
        return self._is_name[i] or self._words[i].tag in NOUNS

    def _is_part(self, i: int) -> bool:
        word = self._words[i]
        if self._is_noun(i) or word.tag in ("ADJ", "POSS") or NOT_REAL.fullmatch(word.lower):
            return True
        if self._is_shouted and word.lower == "of":  # it may be inside a name, and no capital can tell
            return word.follows and self._is_noun(i - 1)
        is_participle = word.tag == "VERB" and (word.relation == "amod" or word.lower.endswith(("ed", "ing")))
        return word.relation in _MODIFIERS and word.head > i and (is_participle or word.tag in ("NUM", "ADV", "X"))

    def _starts_anew(self, i: int) -> bool:
        """As "free" does in "gives users free access"."""
        before = self._words[i - 1]
        is_closed = before.tag in NOUNS and before.head < i - 1 and before.relation != "flat"
        return is_closed and not self._is_name[i] and self._form(i) != "of" and not NOT_REAL.fullmatch(before.lower)

    def runs(self) -> Iterator[range]:
        """The longest stretches of modifiers and nouns that end in a noun."""
        start = 0
        for i in range(len(self._words) + 1):
            is_part = i < len(self._words) and self._is_part(i)
            if not (is_part and self._follows(i)) or self._starts_anew(i):
                stop = next((j + 1 for j in reversed(range(start, i)) if self._is_noun(j)), start)
                if stop > start:
                    yield range(start, stop)
                start = i if is_part else i + 1

    def _is_whole(self, run: range) -> bool:
        """False if a word that changes its meaning lies outside: "less safe cars", "fake, cheap passports"."""
        last, before = self._words[run[-1]], run.start - 1
        if self._follows(run.stop) and self._form(run.stop) in ("free", "proof", "resistant"):
            return False
        if last.relation in ("compound", "amod") and last.head >= run.stop and not self._is_name[run[-1]]:
            return False
        if self._follows(run.start) and self._words[before].tag == "ADV" and not self._is_noun(run.start):
            return False
        if last.tag == "POSS" or NOT_REAL.fullmatch(self._form(before - (self._form(before) in ("and", "or")))):
            return False
        outside = (self._words[i] for word in run for i in self._children[word] if i < run.start)
        return not any(word.relation in _MODIFIERS and word.lower not in _VAGUE for word in outside)

    def _may_hold_a_verb(self, run: range) -> bool:
        """A verb mistaken for a noun or a name would make a claim of the phrase: "Coffee Cures Cancer"."""
        if len(run) == 1:
            return False
        if self._is_name[run[-1]]:
            has_article = self._form(0) in ARTICLES
            if run.stop == len(self._words) and run.start <= has_article and run.stop > 2:
                return True
        elif self._follows(run.stop) and (self._has_object(run[-1]) or self._stands_for_the_verb(run[-1])):
            return True
        return any(self._is_plural(i) or self._is_verb_after_noun(i) for i in run[:-1]) or (
            self._is_headline and any(self._words[i].tag in VERBS for i in run)
        )

    def _has_object(self, i: int) -> bool:
        return self._is_plural(i) and self._form(i + 1) in _OBJECT_OPENERS

    def _stands_for_the_verb(self, i: int) -> bool:
        """A noun at the root of a long sentence, with no "is", means that the real verb was missed."""
        has_copula = any(self._words[child].relation == "cop" for child in self._children[i])
        return self._words[i].head < 0 and not has_copula and len(self._words) > LONGEST_PHRASE

    def _is_plural(self, i: int) -> bool:
        """A noun before another is seldom plural, so it is a subject or a verb: "prices rise", "smoke harms lungs"."""
        word = self._words[i]
        is_common = word.tag in NOUNS and (self._is_headline or not self._is_name[i])
        return is_common and word.lower not in _PLURAL_MODIFIERS and bool(_ENDS_IN_S.fullmatch(word.lower))

    def _is_verb_after_noun(self, i: int) -> bool:
        """As in "the bank raised rates"."""
        word = self._words[i]
        is_after_noun = word.follows and self._words[i - 1].tag in NOUNS
        return is_after_noun and not self._is_name[i] and bool(_ENDS_IN_ED.fullmatch(word.lower))

    def _is_denied(self, run: range) -> bool:
        """As in "no side effects" and "side effects were never seen"."""
        if 0 < self._since_denial[run.start] <= _NEAR_DENIAL:
            return True
        if self._form(run.start) in _DENIALS and not self._is_name[run[-1]]:
            return True
        last = self._words[run[-1]]
        return last.relation.startswith("nsubj") and self._form(last.head) in _EXISTING and self._negated(last.head)

    def _negated(self, i: int) -> bool:
        return bool(self._since_denial[i])

    def _weight(self, run: range) -> float:
        """0 in a place where the phrase is a part of a claim, and not its topic."""
        relations = {self._words[i].relation for word in run for i in self._children[word]}
        is_name = all(self._is_name[i] for i in run)
        is_predicate = "cop" in relations and "case" not in relations and not is_name  # "is a dangerous fraud"
        is_described = self._form(run.start - 1) in ("a", "an") or any(self._words[i].tag == "ADJ" for i in run)
        if self._negated(run.start) or (is_predicate and is_described):
            return 0
        weight = 1.0 if self._has_verb else 0.6
        if any(self._words[i].relation.startswith("nsubj") for i in run):
            weight *= 1.3
        if ("nummod" in relations and not is_name) or self._words[run[-1]].relation.endswith("unmarked"):
            weight *= 0.5
        return weight * (0.3 if any(self._form(i) in LOOSE_LINKS for i in run[1:]) else 1)

    def mention(self, run: range) -> Mention | None:
        if len(run) > LONGEST_PHRASE or not self._is_whole(run) or self._may_hold_a_verb(run):
            return None
        first = run.start
        while first < run[-1] and self._form(first) in _VAGUE and not self._may_open_name(first):
            first += 1
        if first == 1 and self._words[0].form == "The" and all(self._is_name[i] for i in run):
            first = 0
        start, end = self._words[first].start, self._words[run[-1]].end
        if self._is_denied(run):
            return Mention(start, end, 0)
        return Mention(start, end, weight) if (weight := self._weight(run)) else None

    def _may_open_name(self, i: int) -> bool:
        return self._is_name[i] or self._is_shouted or (self._words[i].form.istitle() and self._is_name[i + 1])

    def is_bridge(self, left: range, right: range) -> bool:
        """Whether one preposition is all that parts two phrases, as in "freedom of speech"."""
        joins = right.start == left.stop + 1 and self._follows(left.stop) and self._follows(right.start)
        return joins and self._words[left.stop].tag == "ADP" and right.stop - left.start <= LONGEST_PHRASE


def noun_phrases(tagged: Sequence[Word]) -> tuple[list[Mention], list[Mention]]:
    """A sentence's noun phrases, and then its pairs of them that a preposition joins."""
    sentence = _Sentence(tagged)
    found = [(run, mention) for run in sentence.runs() if (mention := sentence.mention(run))]
    pairs = [
        Mention(first.start, second.end, first.weight if second.weight else 0)
        for (left, first), (right, second) in pairwise(found)
        if sentence.is_bridge(left, right)
    ]
    return [mention for _, mention in found], pairs
