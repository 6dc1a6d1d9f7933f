"""The signs that a passage answers a question: its meaning, its words, its kind and its place on the page."""

import re
from collections.abc import Sequence
from itertools import filterfalse, pairwise

from earskim.assistant.english.asking import AUTHOR, PRICE, Question, topic_of
from earskim.assistant.english.kindred import SWEEPING
from earskim.assistant.english.meanings import terms_of, words_of
from earskim.assistant.english.measures import MONEY
from earskim.assistant.intents import nearness
from earskim.assistant.page.model import Page
from earskim.assistant.page.passages import Passage
from earskim.assistant.wordfinding import LIKE, OTHER_ANSWER, SAME_THING, WordFinder, terms_in

Clues = dict[str, float]

LIGHT = 0.2
"""The weight of a word that an answer need not have."""
_MOST_WORDS = 16
_SHORT_WORDS, _SHORT_LETTERS = 8, 60
_NEIGHBOURS = 2
_MOST_SEARCHED = 1000
"""Passages that are searched for the kind of answer, which is slow on a whole book."""


def _opening(passage: Passage) -> str:
    """The label or question that it is the answer to."""
    is_title = passage.result and passage.lead == passage.result.head.name
    return passage.lead * ((passage.follows_lead or passage.needs_lead) and not is_title)


def _context(passage: Passage) -> tuple[str, ...]:
    return passage.text, passage.lead, passage.before, passage.result.title if passage.result else ""


def _is_title(passage: Passage) -> bool:
    return bool(passage.result and passage.text == passage.result.head.name)


def _label(passage: Passage) -> str:
    name, colon, _ = passage.text.partition(":")
    return name if colon else passage.lead * passage.follows_lead


class Weigher:
    """For one question on one page. A place is an index into the passages."""

    def __init__(self, page: Page, passages: Sequence[Passage], finder: WordFinder, question: Question) -> None:
        self.question, self._passages, self._finder = question, passages, finder
        self._name, self._size = page.name, len(page.parts)
        self._main = {part.place for line in page.main_lines for part in line.parts}
        self._top = next((place for place, one in enumerate(passages) if one.part.place in self._main), 0)
        words = question.words[:_MOST_WORDS]
        finder.join(words)
        # Rare words count most, and those of the page's own name hardly at all.
        light = question.light | {word for word in words if finder.match(word, self._name) == 1}
        weights = {word: finder.rarity(word) * (LIGHT if word in light else 1) for word in words}
        self._weights = {word: weight / sum(weights.values()) for word, weight in weights.items()}
        self._needed = [word for word in words if word not in light | question.naming]
        self.absent = [word for word in self._needed if not finder.is_on_page(word)]

    def _has_wanted(self, passage: Passage) -> bool:
        wanted, text = self.question.wanted, f"{passage.text} {passage.after}".strip()
        if not wanted or (wanted.is_name and not self._new_names(text)):
            return False
        if wanted is AUTHOR and (passage.part.level or _is_title(passage)) and not re.search(r"(?i)\bby\b", text):
            return False
        # A charge for delivery is not the price, but it answers a question about delivery.
        is_charge = wanted is PRICE and (MONEY.search(text) or ("free" in terms_in(text) and len(text) < 90))
        if is_charge and any(self._finder.match(word, f"{passage.before} {text}") > LIKE for word in self._needed):
            return True
        if wanted is PRICE and not self._needed and self._finder.is_same("shipping", _label(passage)):
            return False
        is_labelled = passage.follows_lead and passage.lead.count(" ") < 4
        return wanted.is_in(text) or (is_labelled and wanted.is_in(f"{passage.lead}: {text}"))

    def _new_names(self, text: str) -> set[str]:
        return self._finder.names_in(text) - {*words_of(self.question.text)}

    def _found(self, *texts: str) -> dict[str, float]:
        return {word: max(self._finder.match(word, text) for text in texts) for word in self._weights}

    def _share(self, found: dict[str, float]) -> float:
        return sum(weight * found[word] for word, weight in self._weights.items())

    def _height(self, place: int) -> float:
        """A price, an author and a date stand just under the title."""
        return 0 if place < self._top - 3 else 1 / (1 + abs(place - self._top) / 10)

    def _beside(self, place: int, start: int, end: int) -> list[str]:
        near = self._passages[max(0, place + start) : place + end + 1]
        return [one.text for one in near if one.result is self._passages[place].result]

    def _readings(self, place: int) -> tuple[str, str]:
        """What the network reads: the passage under its label, and a short one also between its neighbours."""
        passage = self._passages[place]
        whole = f"{opening.rstrip(':')}: {passage.text}" if (opening := _opening(passage)) else passage.text
        if len(whole) >= _SHORT_LETTERS:
            return whole, whole
        before, after = "".join(self._beside(place, -1, -1)), "".join(self._beside(place, 1, 1))
        return whole, f"{before[-_SHORT_LETTERS:]} {whole} {after[:_SHORT_LETTERS]}".strip()

    def _promise(self, place: int) -> float:
        passage = self._passages[place]
        return (
            self._share(self._found(passage.text, _opening(passage)))
            + self._share(self._found(*_context(passage)))
            + 0.3 * (passage.part.place in self._main)
            + 0.3 * self._height(place)
            - 0.2 * passage.is_signpost
        )

    def _only_names(self, place: int) -> bool:
        passage = self._passages[place]
        is_untouched = _is_title(passage) and max(self._found(passage.text).values(), default=0) < LIKE
        return is_untouched and not self._has_wanted(passage)

    def shortlist(self, places: Sequence[int], most_pieces: int) -> list[int]:
        """As many of the most promising as the network has time to read. A word piece is about four letters."""
        chosen: dict[tuple[str, int], int] = {}
        promises = {place: self._promise(place) for place in places}
        likely = sorted(promises, key=promises.__getitem__, reverse=True)[:_MOST_SEARCHED]
        likely.sort(key=lambda place: promises[place] + 0.6 * self._has_wanted(self._passages[place]), reverse=True)
        for place in filterfalse(self._only_names, likely):
            readings = self._readings(place)
            if (key := (readings[0], id(self._passages[place].result))) not in chosen:
                most_pieces -= sum(min(64, 3 + len(text) // 4) for text in {*readings})
                if most_pieces < 0:
                    break
                chosen[key] = place
        return [*chosen.values()]

    def lacking(self, place: int) -> list[str]:
        """Words of the question with nothing like them in the passage's paragraph or heading."""
        passage = self._passages[place]
        found = self._found(*_context(passage), passage.around)
        return [word for word in self._needed if found[word] < LIKE]

    def clues(self, places: Sequence[int]) -> list[Clues]:
        asked = f"{self.question.text}?"
        wholes, windows = zip(*map(self._readings, places), strict=True)
        meanings = nearness(asked, wholes)
        # Every passage is near a question on the page's own subject, so that much nearness proves nothing.
        shared = {
            "any": 1,
            "usual_meaning": sum(meanings) / len(meanings),
            "title_meaning": nearness(asked, [self._name])[0],
            "absent_words": len(self.absent) / (len(self._needed) or 1),
        }
        return [
            {"meaning": meaning, "wider_meaning": wider} | shared | self._by_words(place) | self._by_kind(place)
            for place, meaning, wider in zip(places, meanings, nearness(asked, windows), strict=True)
        ]

    def _by_words(self, place: int) -> Clues:
        question, passage, needed = self.question, self._passages[place], self._needed
        has_wanted, asked = self._has_wanted(passage), terms_of(" ".join(question.words))
        near, label = self._found(*_context(passage)), _label(passage)
        if has_wanted and question.wanted and question.wanted.is_needed:
            near |= {word: max(near[word], SAME_THING) for word in near.keys() & question.naming}
        around = self._found(*_context(passage), passage.around, *self._beside(place, -_NEIGHBOURS, _NEIGHBOURS))
        own = self._found(passage.text, _opening(passage))
        return {
            "words": self._share(near),
            "every_word_around": min((around[word] for word in needed), default=has_wanted),
            "untouched": bool(needed) and max(own[word] for word in needed) < LIKE and not has_wanted,
            "pairs": min(2, len({*pairwise(terms_of(passage.text))} & {*pairwise(asked)})),
            "label": max(self._found(label).values(), default=0) / max(1, len(topic_of(label))) ** 0.5,
            "echo": not question.is_yes_or_no and terms_in(passage.text) <= {*asked, *terms_in(self._name)},
            "sweeping": question.is_yes_or_no
            and bool(self.lacking(place) and any(own.values()) and SWEEPING.search(passage.text)),
            "yes_or_no_without_word": question.is_yes_or_no and any(near[word] < OTHER_ANSWER for word in needed),
        }

    def _by_kind(self, place: int) -> Clues:
        passage, wanted = self._passages[place], self.question.wanted
        has_wanted = self._has_wanted(passage)
        return {
            "without_amount": bool(wanted and wanted.is_needed and not has_wanted),
            "loose_kind": bool(wanted and not wanted.is_needed),
            "kind_alone": has_wanted and passage.text.count(" ") < _SHORT_WORDS,
            "without_kind": bool(wanted and not has_wanted),
            "name": not self.question.is_yes_or_no and bool(self._new_names(passage.text[1:])),
            "figure": not self.question.is_yes_or_no and bool(re.search(r"\d", passage.text)),
            "link": passage.is_link,
            "margin": passage.part.place not in self._main and not (wanted and has_wanted and wanted.is_contact),
            "height": self._height(place),
            "depth": passage.part.place / self._size,
        }
