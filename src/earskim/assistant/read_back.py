"""What the user is told before a yes."""

import json
from collections.abc import Collection
from itertools import takewhile
from urllib.parse import unquote_plus, urlsplit

from earskim.assistant.browser.traffic import Request
from earskim.assistant.english import risks
from earskim.assistant.english.details import asks_for_consent
from earskim.assistant.english.meanings import CHANGES_ANSWER, PERSONAL
from earskim.assistant.page import groups
from earskim.assistant.page.forms import Form
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.page.wording import in_a_row, label, lines_of, sentences, shortened
from earskim.assistant.safety import default_button, is_total, personal_fields, strikes_row

_ONLY_SENDS = frozenset({"send", "submit"})
_LONGEST_SUBJECT, _LONGEST_SUMMARY = 160, 600


def _ticked_rows(page: Page) -> list[str]:
    return [row.text for row in page.results if any(one.kind == "checkbox" and one.is_on for one in row.parts)]


def read_back(page: Page, part: Part) -> str:
    """What the user would be agreeing to."""
    form = page.form_of(part)
    button = default_button(page, part) if part.is_field else part
    said = [
        f"Please confirm: I will press {label(button) if button else 'Enter'}",
        button.caption if button and button.caption not in button.name and not button.shows_sign else "",
    ]
    result = page.result_of(part)
    # Which button sends a field that is in no form element is only a guess.
    strays = [field for field in personal_fields(page) if not form or not (field.form or part.form)]
    entered = [
        field for field in page.fields if field.is_filled and (field in strays or (form and field in form.fields))
    ]
    deletes = bool(risks.DELETES.search(part.name)) or strikes_row(page, part)
    if result:
        said.append(f"It is for: {shortened(result.text, 400)}")
    elif deletes and ("selected" in part.name.lower() or " " not in part.name) and (ticked := _ticked_rows(page)):
        said += [f"It is for: {shortened(text, 120)}" for text in ticked]
    elif not entered or deletes:
        near = page.around(part) if deletes else [one for line in page.main_lines for one in line.parts]
        words = [line.text for line in lines_of(near) if any(one.kind == "text" or one.level for one in line.parts)]
        said.append(f"The page says: {shortened(sentences(words), 600)}" if words else f"The page is {page.name}")
    if not deletes:
        said += groups.entries(
            page, [field for field in entered if not result or field in result or not page.result_of(field)]
        )
        totals = [line.text for line in page.lines if is_total(line)]
        if totals and entered and not result and (goods := _goods(page)):
            said += goods
        elif form and entered and not result and (summary := summary_above(page, form)):
            said += summary
        elif form and entered and not result and risks.COMMITS.search(part.name) and not part.meanings & _ONLY_SENDS:
            said += _subject(page, form, _LONGEST_SUBJECT)
        said += [total for total in totals[-1:] if total not in sentences(said)]
        said += _other_sites(entered)
        said += _lacks(page, form) if form and (part.submits or part.is_field or part is form.button) else []
    return sentences(said)


def _goods(page: Page) -> list[str]:
    """What stands between the heading of an order's summary and its first total."""
    start = next((place for place, line in enumerate(page.lines) if risks.ORDER_SUMMARY.fullmatch(line.text)), None)
    after = page.lines[start + 1 :] if start is not None else []
    goods = takewhile(lambda line: not risks.SUMS.match(line.text), after)
    words = sentences(
        line.text for line in goods if not all(part.is_field or part.kind == "button" for part in line.parts)
    )
    return [f"It is for: {shortened(words, 300)}"] if words else []


def summary_above(page: Page, form: Form) -> list[str]:
    """What is being paid for, or the answers that a tick box declares to be true."""
    only_declares = all(field.kind == "checkbox" and asks_for_consent(field.name) for field in form.fields)
    return _subject(page, form, _LONGEST_SUMMARY) if only_declares or any(map(is_total, page.lines)) else []


def _subject(page: Page, form: Form, most_letters: int) -> list[str]:
    """The words above a form, which name the room, the flight or the answers given."""
    above = takewhile(lambda line: line.parts[-1].place < form.fields[0].place, page.main_lines)
    told = (
        [part for part in line.parts if part.kind == "text" or not CHANGES_ANSWER.match(part.name)] for line in above
    )
    words = sentences(
        line.text for parts in told if all(part.kind == "text" for part in parts) for line in lines_of(parts)
    )
    return [f"The page says: {words}"] if len(page.name) + 1 < len(words) <= most_letters else []


def _lacks(page: Page, form: Form) -> list[str]:
    """A list that a script draws may not show its choice."""
    empty = [one for one in form.fields if one.is_required and not one.suggests and not groups.is_answered(page, one)]
    titles = [groups.title(page, field) for field in groups.questions(page, empty) if not field.name.endswith("?")]
    return [f"Required, and still blank: {in_a_row(titles)}"] if titles else []


def _other_sites(fields: Collection[Part]) -> list[str]:
    return [f"The form is run by {site}" for site in sorted({field.site for field in fields} - {""})]


def read_back_request(before: Page, page: Page, part: Part | None, request: Request) -> str:
    verb = "delete something at" if request.method == "DELETE" else "send something to"
    said = [f"Please confirm: the page wants to {verb} {urlsplit(request.address).hostname}"]
    if part and not part.is_field:
        around = (before if part in before.parts else page).around(part)
        near = sentences(line.text for line in lines_of(one for one in around if not one.is_field))
        said += [f"That comes of pressing {shortened(label(part), 60)}"]
        said += [f"It is for: {shortened(near, 300)}"] * bool(near)
    form = page.form_of(part and page.by_id.get(part.id))
    fields = [
        field
        for field in page.fields
        if field.is_filled
        and ((form and field in form.fields) or field.meanings & PERSONAL or (part and field.id == part.id))
    ]
    # A chat empties its box as it sends.
    sent, named = f"{request.body} {unquote_plus(request.body)}", {field.id for field in fields}
    emptied = [
        field
        for field in before.fields
        if field.kind == "textbox" and field.value and field.id not in named
        if field.value in sent or json.dumps(field.value, ensure_ascii=False) in sent
    ]
    return sentences([*said, *groups.entries(page, fields), *groups.entries(before, emptied)])
