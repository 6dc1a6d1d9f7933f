"""Questions about several results at once: which is cheapest, which have something, how many there are."""

import re
from collections.abc import Callable, Sequence

from earskim.assistant.english import asking, measures
from earskim.assistant.english.asking import Question
from earskim.assistant.english.kindred import denies
from earskim.assistant.english.meanings import GENERAL_NOUNS
from earskim.assistant.english.references import unit_of
from earskim.assistant.english.superlatives import (
    Superlative,
    take_comparative,
    take_counting,
    take_day_part,
    take_limit,
    take_superlative,
)
from earskim.assistant.page.changes import has_listing, next_page, say_result
from earskim.assistant.page.model import Page
from earskim.assistant.page.results import Result
from earskim.assistant.page.wording import in_a_row, shortened
from earskim.assistant.quoting import Quote, Quoter, likeliest
from earskim.assistant.session import Session
from earskim.assistant.skills.navigation import go_to_result, list_all
from earskim.assistant.skills.subjects import named_subject
from earskim.assistant.skills.targets import of_unit
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow
from earskim.plurals import counted

_MOST_NAMED = 3
_TOTAL = re.compile(
    r"(\d[\d,]*) (?:results|items|products|jobs|matches|listings)\b|\d ?(?:[-–]|to) ?\d+ \(?of (\d[\d,]*)"
)


def _here(session: Session) -> str:
    return " on this page" * bool(next_page(session.page))


def _quote_outside(quoter: Quoter, question: Question) -> Quote | None:
    return likeliest(quoter.quotes(question, lambda passage: not passage.result))


def _having(quoter: Quoter, question: Question, need: str) -> tuple[list[Result], list[str]]:
    """The results that have all that is asked for, and the words that none of them has.

    `need` was said before the question. Only those of its words count that the results have.
    """
    results, unknown = quoter.page.results, []
    for said in (question, Question.of(need)):
        for word in said.words:
            if (word in said.light and word != said.kind) or quoter.words.is_same(word, quoter.page.name):
                continue
            verdicts = [{quoter.affirms(word, passage) for passage in quoter.within(one)} - {None} for one in results]
            is_wanted = word == said.kind or not denies(said.text)
            if not any(verdicts):
                unknown += [word] * (said is question and word != said.kind)
            elif is_wanted or any(False in own for own in verdicts):
                results = [one for one, own in zip(results, verdicts, strict=True) if is_wanted in own]
            else:
                results = [one for one, own in zip(results, verdicts, strict=True) if not own]
    return results, unknown


def _take_test(page: Page, text: str) -> tuple[Callable[[str], bool] | None, str]:
    """A limit, or else a part of the day."""
    is_within, rest = take_limit(text)
    if is_within or not has_listing(page):
        return is_within, rest
    return take_day_part(text, [result.text for result in page.results])


def _values(
    quoter: Quoter, results: Sequence[Result], by: Superlative, question: Question
) -> list[tuple[float, Result]]:
    """A word such as "arrives" picks the cell that is measured."""

    def text_of(result: Result) -> str:
        cells = [cell for passage in quoter.within(result) for cell in passage.cells[1:]]
        asked = [
            cell for cell in cells if any(quoter.words.is_same(word, cell.partition(":")[0]) for word in question.words)
        ]
        return next((cell for cell in asked if by.measures[0](cell) is not None), result.text)

    texts = [*map(text_of, results)]
    # A figure in a title, as in "Six months at sea", counts only if the results give no other.
    facts = [text.replace(result.head.name, "") for text, result in zip(texts, results, strict=True)]
    if all(by.measure_for(facts)(text) is not None for text in facts):
        texts = facts
    measure = by.measure_for(texts)
    if measure is measures.price and len({*map(measures.currency, texts)} - {None}) > 1:
        raise Trouble("The prices are in different currencies, so I cannot compare them. Say read the results.")
    values = [
        (value, result) for text, result in zip(texts, results, strict=True) if (value := measure(text)) is not None
    ]
    if not values:
        raise Trouble(f"The results do not give a {by.quantity}. Say read the results to hear them.")
    return sorted(values, key=lambda pair: pair[0], reverse=by.wants_most)


def _fact(quoter: Quoter, result: Result, by: Superlative, value: float) -> str:
    """The words that were measured."""
    facts = [text for passage in quoter.within(result) for text in passage.cells or [passage.text]]
    return next((text for text in facts for measure in by.measures if measure(text) == value), result.text)


def _compare(session: Session, quoter: Quoter, question: Question, by: Superlative | None, rest: str) -> Flow[bool]:
    """Two that are named, or one with the rest."""
    sides: list[Result] = []
    for side in asking.compared(rest):
        part = Question.of(side)
        subject = yield from named_subject(session, quoter, part)
        result = subject.results[0] if subject.results else session.result if part.points else None
        sides += [result] if result and result not in sides else []
    if len(sides) == 1 and session.result and session.result not in sides and not question.is_about_any:
        sides.insert(0, session.result)
    if len(sides) < 2:
        return False
    if not by:
        session.say(*(shortened(result.text, 240) for result in sides))
        return True
    values = _values(quoter, sides, by, Question.of(rest))
    if len(values) < len(sides):
        raise Trouble(f"The results do not give a {by.quantity} for each of them.")
    is_tie = values[0][0] == values[1][0]
    session.say("They are the same" if is_tie else f"Of those, the {by.name} is:")
    for value, result in values:
        fact = _fact(quoter, result, by, value)
        session.say(fact if result.title in fact else f"{result.title}: {fact}")
    session.move_to(values[0][1].head, "result")
    return True


def _pick_best(session: Session, quoter: Quoter, question: Question, by: Superlative, rest: str, need: str) -> bool:
    """Not if the page itself speaks of "the oldest inn", or the results have nothing to measure."""
    page, (is_within, rest) = session.page, _take_test(session.page, rest)
    asked = Question.of(rest)
    results, unknown = _having(quoter, asked, need)
    if unknown or not has_listing(page):
        quote = _quote_outside(quoter, question)
        if (quote and not quote.lacking) or (unknown and question.is_yes_or_no):
            return False
    if not any(measure(result.text) is not None for result in page.results for measure in by.measures):
        return False
    if not (results := [result for result in results if not is_within or is_within(result.text)]):
        raise Trouble("None of the results here is like that.")
    values = _values(quoter, results, by, asked)
    if unknown and not asked.wanted:
        session.say(f"The results do not have the word {in_a_row(unknown, 'or')}")
    ties = sum(value == values[0][0] for value, _ in values)
    among = f" of the {len(results)} like that" * (len(results) < len(page.results))
    session.say(f"The {by.name}{among}{_here(session)}{f', level with {ties - 1} more,' * (ties > 1)} is:")
    value, best = values[0]
    go_to_result(session, best)
    heard = say_result(page, page.results.index(best))
    if all(measure(heard) is None for measure in by.measures):
        session.say(_fact(quoter, best, by, value))
    return True


def say_fitting(session: Session, fitting: Sequence[Result]) -> None:
    session.say(f"{counted(len(fitting), 'result')} of the {len(session.page.results)} here")
    if len(fitting) > 1:
        session.say(*(result.title for result in fitting[:_MOST_NAMED]))
        session.say(f"And {len(fitting) - _MOST_NAMED} more" * (len(fitting) > _MOST_NAMED), "The first is:")
    if fitting:
        go_to_result(session, fitting[0])


def _count(session: Session, quoter: Quoter) -> None:
    page = session.page
    totals = [
        passage.text
        for passage in quoter.outside_results
        if len(passage.text) < 80 and (match := _TOTAL.search(passage.text))
        if int((match[1] or match[2]).replace(",", "")) > len(page.results)
    ]
    session.say(counted(len(page.results), "result") + " on this page" * bool(totals or next_page(page)))
    session.say(f"The page says: {totals[0]}" if totals else "There is a next page" * bool(next_page(page)))


def _select(session: Session, quoter: Quoter, question: Question, need: str) -> bool:
    """Counts and lists those that fit."""
    page, noun = session.page, question.counted
    is_within, rest = _take_test(page, question.text)
    is_kind = noun and (
        GENERAL_NOUNS.fullmatch(noun)
        or 2 * sum(quoter.words.is_in_title(noun, one.title) for one in page.results) > len(page.results)
    )
    if noun and not is_within and not is_kind:
        has_figure = measures.count_of(noun)
        is_of_another = re.search(r"(?i)\b(?:do|does|did)\b|how many pages$", question.text)
        if question.points or is_of_another or any(has_figure(one.text) is not None for one in quoter.passages):
            return False
    if not (is_within or (has_listing(page) and (question.is_about_any or noun is not None))):
        return False
    if is_within and question.points and question.is_yes_or_no and not question.is_about_any:
        return False
    asked = Question.of(rest)
    fitting, unknown = _having(quoter, asked, need)
    if is_within and not (unknown and not has_listing(page)):
        say_fitting(session, [result for result in fitting if is_within(result.text)])
    elif unknown or (
        noun is None and not {*asked.words} - asked.light - {asked.kind} and len(fitting) == len(page.results)
    ):
        return False
    elif noun is not None and len(fitting) == len(page.results):
        if noun and not is_kind and _quote_outside(quoter, question):
            return False
        _count(session, quoter)
    else:
        say_fitting(session, fitting)
    return True


def answer_about_all(session: Session, quoter: Quoter, question: Question) -> Flow[bool]:
    """Whether the question was of this kind."""
    page, (need, text) = session.page, asking.story_and_question(question.text)
    question = question if text == question.text else Question.of(text)
    if (unit := unit_of(question.counted or "")) in ("link", "button", "heading", "field", "checkbox"):
        session.say(counted(len(of_unit(page.parts, unit)), unit))
        return True
    if not page.results:
        return False
    if question.wants_list and has_listing(page):
        quote = _quote_outside(quoter, question)
        if not quote or quote.passage.is_signpost:
            list_all(session, "results")
            return True
    # In "cheaper than 20 dollars", the comparative is part of a limit.
    takers = (take_superlative,) if take_limit(text)[0] else (take_comparative, take_superlative, take_counting)
    by, rest = next((found for take in takers if (found := take(text))[0]), (None, text))
    if by and take_limit(text)[0] and not take_limit(rest)[0]:
        by = None
    is_pair = (by or asking.wants_comparison(text)) and len(asking.compared(rest)) > 1
    if is_pair and (yield from _compare(session, quoter, question, by, rest)):
        return True
    return _pick_best(session, quoter, question, by, rest, need) if by else _select(session, quoter, question, need)
