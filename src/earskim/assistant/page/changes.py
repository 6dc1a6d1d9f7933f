"""Says what a page is, and how it differs from a moment ago."""

from earskim.assistant.english.kindred import SUGGESTIONS
from earskim.assistant.english.meanings import NOTHING_FOUND
from earskim.assistant.english.measures import price
from earskim.assistant.english.risks import CLOCK
from earskim.assistant.page.groups import entries, questions
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import MARGINS, Part
from earskim.assistant.page.wording import Line, entry, in_a_row, label, lines_of, sentences, shortened
from earskim.plurals import counted

_MOST_NEWS = 320
_MOST_LINES = 100
_LOADING = "It is still loading"
_PREAMBLE = 200
_ARTICLE = 3000
_FEW_FIELDS = 3
_PROSE_LINE = 80
_LONGEST_NOTICE = 200
_SHELF = 4
"""This many things with prices are a listing, however much prose is around them."""


def without_clocks(text: str) -> str:
    return CLOCK.sub("", text)


def _plain(lines: list[Line]) -> list[str]:
    return [line.text for line in lines if not all(part.is_field for part in line.parts)]


def problems(page: Page) -> list[str]:
    return [f"{label(field)}: {field.problem}" for field in page.fields if field.problem]


def say_result(page: Page, place: int, earlier: int = 0) -> str:
    return f"Result {earlier + place + 1}: {shortened(page.results[place].text, 240)}"


def has_listing(page: Page) -> bool:
    """Whether the results are what the page is for, and not a product's "you may also like"."""
    if not page.results:
        return False
    if page.results[0].head.region == "dialog":
        return True
    first = page.results[0].parts[0].place
    if any(part.place < first and part.region not in MARGINS for part in page.with_meaning("add to cart")):
        return False
    heading = next((part for part in reversed(page.parts[:first]) if part.level), None)
    if heading and heading.level > 1 and SUGGESTIONS.search(heading.name):
        return False
    listed = sum(len(result.text) for result in page.results)
    is_shelf = sum(price(result.text) is not None for result in page.results) >= _SHELF
    inside = {part.place for result in page.results for part in result.parts}
    others = [line for line in page.main_lines if line.parts[0].place not in inside]
    prose = [line for line in others if len(line.text) > _PROSE_LINE and any(one.kind == "text" for one in line.parts)]
    if sum(result.is_offer for result in page.results) * 2 < len(page.results):
        rest = sum(len(line.text) for line in (*others, *prose) if not line.parts[0].is_control)
        return listed > rest - _PREAMBLE
    ahead = sum(len(line.text) for line in prose if line.parts[0].place < first)
    return is_shelf or (
        listed * 3 > sum(len(line.text) for line in prose) and ahead < min(listed + _PREAMBLE, _ARTICLE)
    )


def live_messages(page: Page) -> str:
    live = lines_of(part for part in page.parts if part.is_live and part.kind == "text")
    return shortened(sentences(dict.fromkeys(line.text for line in live if line.text != page.name)), _MOST_NEWS)


def found_nothing(page: Page) -> list[str]:
    """The lines that say so."""
    said = []
    for line in page.main_lines:
        if len(line.text) > _LONGEST_NOTICE:
            # In the body of an article, "no results" is part of the story.
            break
        said += [line.text] * bool(NOTHING_FOUND.search(line.text))
    return said


def overview(page: Page, earlier: int = 0) -> str:
    """The name, any messages, and the first result or the opening words."""
    if not page.parts:
        return "The page is empty. Say reload, or go back."
    said = ["A dialog is open" if page.is_modal else page.name]
    said += [live_messages(page), *problems(page)]
    if has_listing(page):
        said += [
            counted(len(page.results), "result") + " on this page" * bool(next_page(page)),
            say_result(page, 0, earlier),
        ]
    elif nothing := found_nothing(page):
        said += [nothing[0], "Try other words, or say go back"]
    else:
        lines = page.lines if page.is_modal else [line for line in page.main_lines if line.text != page.name]
        lines = [line for line in lines if not line.parts[0].is_live]
        prose = [line for line in lines if page.is_modal or any(part.kind == "text" for part in line.parts)]
        said.append(shortened(sentences(_plain(prose[:_MOST_LINES])), _MOST_NEWS if page.is_modal else 200))
        fields = [field for form in page.forms if not form.is_marginal for field in form.fields]
        if page.is_modal and 0 < len(fields) <= _FEW_FIELDS:
            said += entries(page, fields)
        elif fields and not (prose and len(fields) == 1 and fields[0].region == "search"):
            said.append(f"There is a form with {counted(len(questions(page, fields)), 'field')}")
    if page.cookie_choices and not page.is_modal:
        said.append(f"A notice about cookies offers {in_a_row([*map(label, page.cookie_choices)], 'or')}")
    return sentences([*said, _LOADING * page.is_busy, "The page is too long, so I have only its start" * page.is_cut])


def results_news(page: Page, earlier: int = 0) -> list[str]:
    return [counted(len(page.results), "result"), say_result(page, 0, earlier)]


def next_page(page: Page) -> Part | None:
    turners = [part for part in page.controls if part.is_next and not part.is_disabled] or page.with_meaning(
        "next page"
    )
    return next((part for part in turners if not page.result_of(part) and not (part.posts and part.submits)), None)


def new_parts(before: Page, after: Page) -> list[Part]:
    if before.identity != after.identity:
        return after.parts
    old = {(part.id, without_clocks(part.name)) for part in before.parts}
    return [part for part in after.parts if (part.id, without_clocks(part.name)) not in old]


def has_new_results(before: Page, after: Page) -> bool:
    old = {without_clocks(result.text) for result in before.results}
    return (
        bool(after.results) and without_clocks(after.results[0].text) not in old and len(after.results) != len(old) - 1
    )


def what_changed(before: Page, after: Page, earlier: int = 0) -> str:
    """Empty if nothing did."""
    if after.replaces(before) or (after.is_modal and not before.is_modal):
        return overview(after, earlier)
    old_lines = {without_clocks(line.text) for line in before.lines}
    fresh = [line for line in after.lines if without_clocks(line.text) not in old_lines and not line.parts[0].is_tip]
    said = [problem for problem in problems(after) if problem not in problems(before)]
    if (
        after.name != before.name
        and not before.is_modal
        and after.name in old_lines | {part.name for part in before.parts}
    ):
        # The subject of a mail was in the list already.
        said.append(after.name)
    is_uncovered = (before.is_modal or before.is_covered) and not (after.is_modal or after.is_covered)
    if is_uncovered:
        said.append("The dialog closed" * before.is_modal)
        fresh = lines_of(
            part for part in after.parts if (part.is_live or part.is_new) and not (part.is_tip or part.is_field)
        )
        said = [*filter(None, said)] or ["The menu closed"] * (not fresh)
    if has_new_results(before, after) and not before.is_modal and (has_listing(after) or not is_uncovered):
        said += [line.text for line in fresh if line.parts[0].is_live and not after.result_of(line.parts[0])][:2]
        said += results_news(after, earlier)
        fresh = []
    pairs = [(before.by_id.get(part.id), part) for part in after.controls]
    said += [
        entry(new)
        for old, new in pairs
        if old
        and new.is_field
        and (old.value, old.is_on) != (new.value, new.is_on)
        and (new.is_on or new.kind != "radio")
    ][:4]
    said += [
        f"{label(new)} is {'expanded' if new.is_open else 'collapsed'}"
        for old, new in pairs
        if old and not new.is_field and None is not new.is_open != old.is_open
    ][:1]
    said += [
        f"{label(new)} is {'on' if new.is_on else 'off'}"
        for old, new in pairs
        if old and new.is_toggle and not new.is_field and old.is_on != new.is_on
    ][-2:]
    known = [line for line in fresh if not any(part.is_field and part.id in before.by_id for part in line.parts)]
    if known:
        said.append(f"Now showing: {shortened(sentences(line.text for line in known), _MOST_NEWS)}")
    if not said:
        still = {without_clocks(line.text) for line in after.lines}
        gone = [
            line.text
            for line in before.lines
            if without_clocks(line.text) not in still
            if not any(part.id in after.by_id or part.is_tip for part in line.parts)
        ]
        if before.cookie_choices and not after.cookie_choices:
            return "The notice about cookies closed."
        said += [f"Gone: {shortened(sentences(gone), 120)}"] * bool(gone)
    return sentences([*said, _LOADING * (after.is_busy and after is not before)])
