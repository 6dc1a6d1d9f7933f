"""A page for checking answers, which has a link back to each question."""

from earskim.assistant import hands
from earskim.assistant.english.meanings import CHANGES_ANSWER
from earskim.assistant.english.references import parse_reference
from earskim.assistant.matching import SAME, leaders, share_found
from earskim.assistant.page import groups
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.session import Session
from earskim.assistant.skills import forms
from earskim.assistant.skills.assigning import named_values
from earskim.assistant.skills.prompts import prompt
from earskim.assistant.turns import Flow


def change_links(page: Page, answer: str) -> list[Part]:
    """By their own names, or where they say only "Change", by the words before them."""
    name = parse_reference(answer).name

    def subject(link: Part) -> str:
        line = next(line for line in page.lines if link in line.parts)
        before = page.lines[page.lines.index(line) - 1].text * (len(line.parts) == 1)
        return link.name if " " in link.name else f"{before} {line.text}"

    links = [part for part in page.controls if not part.is_field and CHANGES_ANSWER.match(part.name)]
    return [link for link in links if name and share_found(name, subject(link)) == 1]


def change(session: Session, link: Part, answer: str, value: str) -> Flow[None]:
    """With no value, it is asked for."""
    before = yield from hands.click(session, link)
    page, form = session.page, forms.main_form(session)
    if not form or form.is_search:
        return hands.report(session, before)
    asked, name = groups.questions(page, form.fields), parse_reference(answer).name
    if value and (named := named_values(f"{answer} is {value}", form.fields, only_statements=True)):
        return (yield from forms.fill_in(session, [(found[0], one) for found, one in named], form))
    titled = [field for field in asked if share_found(name, groups.title(page, field)) == 1]
    if len(meant := leaders(name, asked, SAME) or titled or asked) > 1:
        return hands.report(session, before)
    if not value:
        yield from prompt(session, form, meant[0])
    return (yield from forms.fill_in(session, [(meant[0], value)] * bool(value), forms.same_form(session, form)))
