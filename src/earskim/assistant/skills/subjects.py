"""Which results a question is about."""

from dataclasses import dataclass

from earskim.assistant.english.asking import Question
from earskim.assistant.english.kindred import SYNONYMS
from earskim.assistant.english.meanings import terms_of, words_of
from earskim.assistant.english.references import parse_reference
from earskim.assistant.page.changes import has_listing
from earskim.assistant.page.results import Result
from earskim.assistant.quoting import Quoter, likeliest
from earskim.assistant.session import Session
from earskim.assistant.skills.targets import find_result
from earskim.assistant.turns import Flow


@dataclass(frozen=True)
class Subject:
    results: list[Result]
    rest: Question
    """The question without the words that name them."""
    is_certain: bool = False
    """A word of a title may be in the question by chance, but "the second one" is not."""


def named_results(quoter: Quoter, question: Question) -> tuple[list[Result], Question]:
    """Those whose titles have most of its words, and the rest of the question."""
    results = quoter.page.results
    words = [word for word in question.words if word not in question.naming]
    found = [{word for word in words if quoter.words.is_in_title(word, result.title)} for result in results]
    # "Speaker" names nothing in a list of speakers, and nor does the name of a fact or a bare number.
    telling = {
        word
        for word in words
        if (len(results) == 1 or not all(word in own for own in found)) and word not in question.light
    }
    sizes = [len(own) + len(own & telling) if any(not _is_weak(word) for word in own & telling) else 0 for own in found]
    if not (most := max(sizes, default=0)):
        return [], question
    named = [(result, own) for result, own, size in zip(results, found, sizes, strict=True) if size == most]
    whole = [(result, own) for result, own in named if len(own) == len(terms_of(result.title))]
    return [result for result, _ in whole or named], question.without((whole or named)[0][1])


def _is_weak(word: str) -> bool:
    return terms_of(word)[0] in SYNONYMS or (word.isdigit() and len(word) < 3)


def named_subject(session: Session, quoter: Quoter, question: Question) -> Flow[Subject]:
    """By order or by title."""
    order = question.order or ("the other" if "the other one" in question.text.lower() else None)
    # "The first class" is no result if the page speaks of it.
    phrase = (order or "").lower().removeprefix("the ").removesuffix(" one")
    if order and not (" " in phrase and any(phrase in passage.text.lower() for passage in quoter.passages)):
        result = yield from find_result(session, parse_reference(" ".join(order.split()[:2])))
        return Subject([result], question.without({*words_of(order)} - question.naming), is_certain=True)
    named, rest = named_results(quoter, question)
    if session.result in named and question.points:
        return Subject([session.result], rest, is_certain=True)
    return Subject(sorted(named, key=lambda result: result is not session.result), rest)


def subject_of(session: Session, quoter: Quoter, question: Question) -> Flow[Subject]:
    """What is named, or else the result at the cursor, if that has an answer."""
    if not has_listing(session.page):
        return Subject([], question)
    subject, current = (yield from named_subject(session, quoter, question)), session.result
    if current and not subject.is_certain and (question.points or not subject.results):
        quote = likeliest(quoter.quotes(question, lambda passage: passage.result is current, is_named=True))
        if not question.words or (quote and (question.points or not quote.lacking)):
            # Every result may have its "layover", but a longer question can be about any post of a thread.
            return Subject([current], question, is_certain=question.points or len(question.words) < 2)
    return subject
