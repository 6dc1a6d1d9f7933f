"""Answers by quoting the page. It never makes up an answer."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, zip_longest

from earskim.assistant.english import asking
from earskim.assistant.english.meanings import meanings_of, terms_of
from earskim.assistant.english.measures import expected_answer, price, price_limit, take_superlative
from earskim.assistant.english.references import Reference, owner_splits, parse_reference, unit_of
from earskim.assistant.matching import GOOD, SAME, leaders, share_found
from earskim.assistant.page.changes import has_listing, next_page
from earskim.assistant.page.results import Result
from earskim.assistant.page.wording import Line, entry, lines_of, shortened
from earskim.assistant.session import Session
from earskim.assistant.skills.commands import activate
from earskim.assistant.skills.navigation import go_to_result, list_all
from earskim.assistant.skills.targets import find_result, is_about_results, of_unit, results_named
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow
from earskim.language.sentences import split_sentences
from earskim.plurals import counted

_LONG_LINE = 200
_LABEL_WORDS = 4
_WEAKEST_ANSWER = 0.45


def _passages(lines: Sequence[Line]) -> list[tuple[str, Line]]:
    """Sentences and short lines. A heading or label comes with the line after it."""
    passages = []
    for line, after in zip_longest(lines, lines[1:]):
        is_label = line.parts[0].level or (
            line.text.count(" ") < _LABEL_WORDS and not any(map(str.isdigit, line.text)) and ":" not in line.text
        )
        if len(line.text) > _LONG_LINE:
            passages += [(line.text[start:end], line) for start, end in split_sentences(line.text)]
        elif (
            is_label
            and after
            and not after.parts[0].level
            and line.parts[0].kind == "text"
            and (line.parts[0].level or len(lines) > 12)
        ):
            passages.append(
                (
                    f"{line.text.rstrip('.:')}{' ' if line.text.endswith('?') else ': '}{shortened(after.text, 300)}",
                    line,
                )
            )
        else:
            passages.append((line.text, line))
    return passages


def _best_passage(question: str, topic: str, lines: Sequence[Line]) -> tuple[str, Line] | None:
    passages = _passages(lines)
    expected, meanings = expected_answer(question), meanings_of(question)
    words = topic.split()
    counts = Counter(term for text, _ in passages for term in {*terms_of(text)})
    weights = [
        1 / math.log(2 + max((counts[term] for term in terms_of(word)), default=0)) if word else 0 for word in words
    ]

    def worth(text: str, line: Line) -> float:
        known = meanings_of(text) if len(text) < 2 * _LONG_LINE else frozenset()
        has_kind = expected is not None and expected(text) is not None
        found = [
            share_found(word, text) or 0.8 * bool(meanings_of(word) & known or (has_kind and expected_answer(word)))
            for word in words
        ]
        covered = (
            sum(weight * one for weight, one in zip(weights, found, strict=True)) / sum(weights)
            if words
            else float(has_kind)
        )
        if covered < _WEAKEST_ANSWER:
            return 0
        is_control = all(part.is_control for part in line.parts)
        return (
            covered
            + 0.4 * has_kind
            + 0.1 * bool(meanings & known)
            - 0.2 * is_control
            - 0.05 * (text != line.text and len(line.text) <= _LONG_LINE) * (not words)
        )

    scored = [(worth(*passage), -place) for place, passage in enumerate(passages)]
    best, place = max(scored, default=(0, 0))
    return passages[-place] if best > 0 else None


def _related_passage(topic: str, lines: Sequence[Line]) -> tuple[str, Line] | None:
    from earskim.dial.relevance import relevance
    from earskim.sentences.sheet import Sheet

    if not (passages := _passages(lines)[:500]) or not topic:
        return None
    scores = relevance(
        Sheet([text for text, _ in passages], range(len(passages)), language="en"), [""] * len(passages), topic
    )
    return passages[scores.index(max(scores))] if max(scores) else None


def _facts_of(result: Result) -> list[Line]:
    """Its lines, or the cells of a row."""
    parts = [part for part in result.parts if not part.is_struck]
    return [line for _, cell in groupby(parts, lambda part: part.column) for line in lines_of(cell)]


def _subject(session: Session, topic: str) -> Flow[tuple[Result | None, str]]:
    """The result that the question is about, and the rest of its topic."""
    page = session.page
    if not has_listing(page):
        return session.result, topic
    for own, owner in [*owner_splits(topic), *asking.around_order(topic)]:
        reference = parse_reference(owner)
        if is_about_results(page, reference) or len(results_named(page, reference.name)) == 1:
            return (yield from find_result(session, reference)), own
    named = [result for result in page.results if share_found(result.head.name, topic) > GOOD]
    if len(named) == 1:
        return named[0], " ".join(word for word in topic.split() if not share_found(word, named[0].head.name))
    return session.result, topic


def _about_results(session: Session, question: str) -> Flow[bool]:
    page = session.page
    superlative, rest = take_superlative(question)
    if superlative and page.results:
        result = yield from find_result(session, Reference(question, asking.topic_of(rest), superlative=superlative))
        session.say(f"The {superlative.name}{' on this page' * bool(next_page(page))} is:")
        go_to_result(session, result)
    elif (is_within := price_limit(question)) and page.results:
        fitting = [
            result for result in page.results if (amount := price(result.text)) is not None and is_within(amount)
        ]
        session.say(f"{counted(len(fitting), 'result')} of the {len(page.results)} here")
        if fitting:
            go_to_result(session, fitting[0])
    elif (noun := asking.counted_noun(question)) and (unit := unit_of(noun)) and unit != "result":
        session.say(counted(len(of_unit(page.parts, unit)), unit))
    elif (
        noun
        and has_listing(page)
        and not any(share_found(noun, result.text) for result in page.results if not asking.is_general(noun))
    ):
        session.say(
            f"{counted(len(page.results), 'result')}{' on this page, and there is a next page' * bool(next_page(page))}"
        )
    elif asking.wants_list(question) and page.results:
        list_all(session, "results")
    else:
        return False
    return True


def answer(session: Session, question: str, *, may_guess: bool = True) -> Flow[None]:
    if (yield from _about_results(session, question)):
        return
    page = session.page
    if (
        meanings_of(asking.topic_of(question)) == {"cart"}
        and (carts := page.with_meaning("cart"))
        and "cart" not in meanings_of(page.name)
    ):
        return (yield from activate(session, carts[0]))
    result, topic = yield from _subject(session, asking.without_opening(question))
    if result is session.result and asking.wants_any(question):
        result = None
    topic = asking.topic_of(topic)
    if (
        topic
        and (
            named := [
                field
                for field in leaders(topic, page.fields, GOOD if asking.is_about_own(question) else SAME)
                if field.is_filled or asking.is_about_own(question)
            ]
        )
        and not (result and _best_passage(question, topic, lines_of(result.parts)))
    ):
        session.say(*map(entry, named[:3]))
        return
    own = _facts_of(result) if result else []
    if result and (found := _best_passage(question, topic, own)):
        session.move_to(result.head, "result")
        has_title = (
            result.head.level or result.head.kind == "link" or result.head.column
        ) and result.head.name not in found[0]
        session.say(f"{f'For {shortened(result.head.name, 60)}, the' if has_title else 'The'} page says: {found[0]}")
        return
    if result and (not topic or asking.wants_name(question)) and not expected_answer(question):
        go_to_result(session, result)
        return
    # Another result's price is no answer about this one.
    for lines in (page.main_lines, page.lines):
        lines = [line for line in lines if not (result and (page.result_of(line.parts[0]) or not topic))]
        if found := _best_passage(question, topic, lines):
            if other := page.result_of(found[1].parts[0]) if has_listing(page) else None:
                go_to_result(session, other)
            else:
                session.say(f"The page says: {found[0]}")
            return
    if may_guess and not result and (found := _related_passage(topic, page.main_lines)):
        session.say(f"I found no plain answer. The nearest thing on the page is: {found[0]}")
        return
    if result:
        raise Trouble("This result does not seem to say. Say open it for more.")
    raise Trouble("The page does not seem to say. Say read the page, or search for it.")
