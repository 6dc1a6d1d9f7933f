"""The values and names that the network has marked in a request, in the words that the commands know."""

import re

from earskim.assistant.english.meanings import words_of
from earskim.assistant.english.slots import party_in, with_party_counted
from earskim.assistant.intents import Mark, Request
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.skills import roles

DETAILS = {
    "from": "from {}",
    "to": "to {}",
    "city": "in {}",
    "country": "in {}",
    "postcode": "near {}",
    "date": "on {}",
    "end": "until {}",
    "time": "at {}",
    "people": "for {}",
    "who": "to {}",
    "subject": "about {}",
    "message": "saying {}",
}
"""How a value joins a wish, in this order."""
_FIELD_NAMES = {
    "first": "first name",
    "last": "last name",
    "end": "return date",
    "user": "username",
    "who": "recipient",
}
_PARTIES = {
    "1": r"me|myself|my own|alone|one person",
    "2": r"(?:my )?\w+ and (?:I|me|myself)|(?:me|myself) and (?:my |a |the )?\w*[^s]|a couple",
}


def field_name(role: str) -> str:
    return _FIELD_NAMES.get(role, role)


def fields_for(page: Page, role: str) -> list[Part]:
    words = [field_name(role), *["first name"] * (role == "name")] if field_name(role) in roles.ROLES else []
    return next(filter(None, (roles.fields_for(word, page.fields) for word in words)), [])


def values_of(request: Request) -> list[Mark]:
    return [mark for mark in request.marks if mark.role != "thing"]


def _with_signs(text: str, mark: Mark) -> Mark:
    start, after = text.rfind(" ", 0, mark.start) + 1, text[mark.end :].partition(" ")[0].rstrip(".,")
    return Mark(mark.role, text[start : mark.end] + after, start)


def with_values_whole(request: Request) -> Request:
    """The state in "Dayton, OH" is no place of its own, and a password is one value, with the signs that touch it."""
    marks: list[Mark] = []
    for mark in request.marks:
        is_state = len(mark.text) == 2 and mark.text.isupper() and marks and marks[-1].role in ("from", "to")
        if mark.role == "password":
            mark = _with_signs(request.text, mark)
        elif mark.role in ("postcode", "first", "last", "name") and re.match(r"\w\b", mark.text):
            # In "A B ten", the first letter is no article.
            start = len(re.sub(r"(?i)(?:(?<!\S)[a-z][ ,]+)*$", "", request.text[: mark.start]))
            start = max(start, marks[-1].end + 1 if marks else 0)
            mark = Mark(mark.role, request.text[min(start, mark.start) : mark.end], min(start, mark.start))
        elif mark.role == "people" and (party := party_in(request.text)):
            mark = Mark(mark.role, party[0], party.start())
        is_spelled = marks and marks[-1].role == mark.role and len(marks[-1].text) == 1 and re.match(r"\w\b", mark.text)
        is_phrase = is_spelled or (marks and marks[-1].role == mark.role == "password")
        if is_phrase or (is_state and request.gaps([marks[-1], mark]) == [", "]):
            marks[-1] = marks[-1]._replace(text=request.stretch([marks[-1], mark]))
        else:
            marks.append(mark)
    return request._replace(marks=tuple(marks))


def thing_of(request: Request) -> str:
    """In "reply on the mail from Ann", the words between two marks join them."""
    marks = [mark for mark in request.marks if mark.role == "thing"]
    is_joined = len(marks) > 1 and all(len(words_of(gap)) < 3 for gap in request.gaps(marks))
    return request.stretch(marks) if is_joined else request.of("thing")


def _value(mark: Mark) -> str:
    counted = re.fullmatch(r"for (\w+),", with_party_counted(mark.text))
    party = next(
        (count for count, who in _PARTIES.items() if re.fullmatch(who, mark.text, re.I)), counted and counted[1]
    )
    if mark.role == "password" and '"' not in mark.text:
        return f'"{mark.text}"'
    return party if party and mark.role == "people" else mark.text


def statements(marks: list[Mark]) -> str:
    return ", ".join(f"{field_name(mark.role)} is {_value(mark)}" for mark in marks)


def are_for_several_fields(page: Page, marks: list[Mark]) -> bool:
    return len({mark.role for mark in marks}) == len(marks) > 1 and all(fields_for(page, mark.role) for mark in marks)


def details_of(request: Request) -> str:
    wordings = DETAILS | ({"end": "for {}"} if re.search(r"(?i)\b(?:night|day|week)s?$", request.of("end")) else {})
    said = {role: " ".join(_value(mark) for mark in request.marks if mark.role == role) for role in wordings}
    for role in ("subject", "message", "date", "end", "from", "to", "city"):
        if marks := [mark for mark in request.marks if mark.role == role]:
            said[role] = request.stretch(marks)
    joined = [wording.format(said[role]) for role, wording in wordings.items() if said[role]]
    stated = [mark for mark in values_of(request) if mark.role not in ("value", "count", *DETAILS)]
    return " ".join([*["with"] * bool(stated), statements(stated), *joined]).strip()
