"""Chooses the passage that answers a question, and says no more of it than is needed."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate

from earskim.assistant.clues import LIGHT, Clues, Weigher
from earskim.assistant.english.asking import Question
from earskim.assistant.english.kindred import denies
from earskim.assistant.page.model import Page
from earskim.assistant.page.passages import Passage, passages_of
from earskim.assistant.page.results import Result
from earskim.assistant.page.wording import sentences, shortened
from earskim.assistant.wordfinding import WordFinder

WEIGHTS = {
    "meaning": 5.5,
    "wider_meaning": 5.6,
    "any": -4.7,
    "usual_meaning": -2.8,
    "title_meaning": -3.0,
    "absent_words": -0.4,
    "words": 2.0,
    "every_word_around": 1.6,
    "untouched": -0.8,
    "pairs": 1.1,
    "label": 1.3,
    "echo": -2.3,
    "sweeping": 0.5,
    "yes_or_no_without_word": -0.7,
    "without_amount": -1.6,
    "loose_kind": -1.7,
    "kind_alone": 0.6,
    "without_kind": -1.0,
    "name": 0.4,
    "figure": 1.0,
    "link": -1.0,
    "margin": -4.1,
    "height": 2.1,
    "depth": -1.0,
    "named": 1.3,
}
"""What each clue adds to the log odds against "no answer". `python -m evaluation.asking_weights` fits them."""
_SURE, _LEAST = 0.55, 0.3
"""Shares of the odds. Under the first a quote is given with doubt, and under the second not at all."""
_PIECES, _NAMED_PIECES = 1150, 450
"""How many word pieces the network reads for a question, and how many of those in the results that it names."""
_LONGEST_QUOTE = 350
_THIN, _ENOUGH, _MOST_ITEMS = 90, 130, 30


@dataclass(frozen=True)
class Quote:
    passage: Passage
    text: str
    clues: Clues
    lacking: Sequence[str]
    """Words of the question that are nowhere near it."""
    absent: Sequence[str]
    """Words of the question that are nowhere on the page."""
    is_sure: bool = False


def likeliest(quotes: Sequence[Quote]) -> Quote | None:
    """Not if "no answer", or the other quotes, are too likely beside it."""
    if not quotes:
        return None
    odds = [math.exp(sum(WEIGHTS[name] * value for name, value in quote.clues.items())) for quote in quotes]
    best, share = quotes[odds.index(max(odds))], max(odds) / (1 + sum(odds))
    # Without the amount that was asked for, or anything like its words, a doubtful quote is seldom of use.
    least = _SURE if best.clues["untouched"] or best.clues["without_amount"] else _LEAST
    return replace(best, is_sure=share >= _SURE and not best.clues["without_amount"]) if share >= least else None


@lru_cache(maxsize=1)
def _indexed(page: Page) -> tuple[list[Passage], WordFinder]:
    name = page.name
    # The page's own name says nothing of the line that happens to follow it.
    passages = [replace(one, lead="") if one.lead == name else one for one in passages_of(page)]
    return passages, WordFinder([passage.text for passage in passages])


class Quoter:
    """For one question."""

    def __init__(self, page: Page) -> None:
        self.page, (self.passages, self.words) = page, _indexed(page)
        self.words.forget()
        self._pieces_read = 0
        self._by_result: dict[int, list[Passage]] = {}
        for passage in self.passages:
            self._by_result.setdefault(id(passage.result), []).append(passage)
        self.outside_results = self._by_result.get(id(None), [])

    def within(self, result: Result) -> list[Passage]:
        return self._by_result.get(id(result), [])

    def affirms(self, word: str, passage: Passage) -> bool | None:
        """Whether the passage says yes or no to a word, if it has it."""
        clauses = [clause for clause in re.split(r"[,;.] | but ", passage.text) if self.words.is_same(word, clause)]
        lead = passage.lead * passage.needs_lead
        return any(not denies(f"{lead} {clause}") for clause in clauses) if clauses else None

    def _cells(self, question: Question, passage: Passage) -> str:
        """A row's name, and the cells that were asked for."""
        name, *cells = passage.cells
        words = [word for word in question.words if not self.words.is_same(word, name)]
        worths = [
            sum(self.words.match(word, cell) * (LIGHT if word in question.light else 1) for word in words)
            + 0.5 * bool(question.wanted and question.wanted.is_needed and question.wanted.is_in(cell))
            for cell in cells
        ]
        asked = (cell for cell, worth in zip(cells, worths, strict=True) if worth > max(worths) - 0.1)
        return ", ".join([name, *asked])

    def _sequel(self, question: Question, place: int) -> list[str]:
        """What a heading, a question or the opening of a list introduces, or what a short passage lacks."""
        passage, wanted = self.passages[place], question.wanted
        following = self.passages[place + 1 + bool(passage.after) :][:_MOST_ITEMS]
        is_label = any(one.follows_lead and one.lead == passage.text for one in following[:1])
        is_opening = (is_label and not passage.is_link) or passage.text.endswith(("?", ":"))
        wants_all = not (question.is_yes_or_no or wanted)
        # A short opening has been joined to its list's first item.
        opening = passage.text.partition(":")[0] if ":" in passage.text else passage.lead * passage.lead.endswith(":")
        sequel: list[str] = []
        for later in following:
            is_value = wanted and not sequel and len(later.text) < _THIN and not wanted.is_in(passage.text)
            is_value = is_value and wanted and wanted.is_in(later.text)
            is_item = bool(opening) and later.lead.rstrip(":") == opening.rstrip(":") and len(later.text) < _THIN
            goes_on = len(passage.text) < _THIN and later.around == passage.around
            is_new_subject = later.is_signpost and not (later.is_link and (is_value or is_item))
            if not (is_opening or is_value or (wants_all and (is_item or goes_on))):
                break
            if is_new_subject or later.result is not passage.result:
                break
            if sum(map(len, (passage.text, passage.after, *sequel))) > _ENOUGH:
                return [*sequel, "There is more" * is_item]
            sequel.append(later.text)
        return sequel

    def _whole_list(self, question: Question, place: int) -> list[str]:
        """One of the "benefits" is no answer to "what are the benefits"."""
        passage = self.passages[place]
        is_asked = question.words and all(self.words.is_same(word, passage.lead) for word in question.words)
        if passage.in_list is None or passage.result or question.wanted or question.is_yes_or_no or not is_asked:
            return []
        near = self.passages[max(0, place - _MOST_ITEMS) : place + _MOST_ITEMS]
        items = [one.text for one in near if one.in_list == passage.in_list]
        count = max(1, sum(total <= _LONGEST_QUOTE for total in accumulate(map(len, items))))
        return [*items[:count], "There is more" * (count < len(items))]

    def _cut(self, question: Question, place: int) -> str:
        """With what it cannot do without."""
        passage = self.passages[place]
        text = " ".join(filter(None, (passage.before, passage.text, passage.after)))
        if len(passage.cells) > 1:
            text = self._cells(question, passage)
        elif items := self._whole_list(question, place):
            return f"{passage.lead.rstrip(':')}: {sentences(items)}"
        elif any(sequel := self._sequel(question, place)):
            text = sentences([text, *sequel])
        is_title = bool(passage.result and passage.lead == passage.result.head.name)
        adds = any(self.words.match(word, passage.lead) > self.words.match(word, text) + 0.1 for word in question.words)
        if (wanted := question.wanted) and wanted.is_needed and not wanted.is_in(text):
            adds = adds or wanted.is_in(passage.lead)
        if passage.lead and (passage.needs_lead or adds) and not is_title:
            text = f"{passage.lead.rstrip(':.')}{':' * (not passage.lead.endswith('?'))} {text}"
        return shortened(text, _LONGEST_QUOTE)

    def _with_acronyms(self, question: Question, places: list[int]) -> list[int]:
        """A score for TOEFL is no answer about IELTS, however near it stands."""
        names = [name for name in re.findall(r"\b[A-Z]{4,}\b", question.text) if name not in self.page.name]
        texts = ((place, self.passages[place]) for place in places if names)
        return [place for place, one in texts if all(name in f"{one.lead} {one.before} {one.text}" for name in names)]

    def quotes(
        self, question: Question, may_answer: Callable[[Passage], bool], *, is_named: bool = False
    ) -> list[Quote]:
        """The most promising, with their clues. `is_named` says that they are of the result that is asked about."""
        weigher = Weigher(self.page, self.passages, self.words, question)
        allowed = [place for place, passage in enumerate(self.passages) if may_answer(passage)]
        allowed = self._with_acronyms(question, allowed) or allowed
        pieces = _NAMED_PIECES if is_named else max(_PIECES - self._pieces_read, _PIECES - _NAMED_PIECES)
        self._pieces_read += pieces * is_named
        if not (places := weigher.shortlist(allowed, pieces)):
            return []
        return [
            Quote(
                self.passages[place],
                self._cut(question, place),
                clues | {"named": is_named},
                weigher.lacking(place),
                weigher.absent,
            )
            for place, clues in zip(places, weigher.clues(places), strict=True)
        ]
