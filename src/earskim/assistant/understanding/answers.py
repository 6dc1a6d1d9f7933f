"""The plain answer to a question, without the talk around it."""

import re
from itertools import zip_longest

from earskim.assistant.english.dates import find_dates
from earskim.assistant.english.meanings import is_filler, meanings_of, terms_of, words_of
from earskim.assistant.english.requests import polite_core
from earskim.assistant.english.short_names import country_name
from earskim.assistant.english.slots import ENDS_STAY
from earskim.assistant.english.spelling import respelled, spelling_in
from earskim.assistant.english.values import EMAIL, spelled_out, with_digits
from earskim.assistant.intents import Request, requests_in
from earskim.assistant.matching import SAME, likeness
from earskim.assistant.page.groups import choices_of
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.skills.assigning import named_values
from earskim.assistant.skills.options import matching_choices
from earskim.assistant.skills.typing_in import date_for
from earskim.assistant.understanding.marks import are_for_several_fields, fields_for, statements, values_of

LIKELY, SURE, _VERY_SURE = 0.4, 0.8, 0.9
_LONGEST_REFUSAL, _LONGEST_SHORT_VALUE, _FEW_CHOICES = 7, 6, 8
_SHORT_VALUES = frozenset({"first name", "last name", "full name", "city", "country"})
AVOIDING = re.compile(
    r"(?i)\b(?:no|not|non|never|but|except|than|without|and|or|other|after|before|avoid|apart|instead|from|later|hate"
    r"|dislike|dont|cant|remove|skip|drop|change|too|rid)\b|n['’]t"
)
_GIVING = ("answer", "correct", "fill")
_AROUND_A_VALUE = "um uh er erm oh ah yes yeah right love dear mate sir madam name surname live called"
_PART_OF_VALUE = re.compile(r"(?i)\d|\b(?:dot|dash|slash|underscore|double|triple|half|quarter|clock)\b")
_ONE_AS_PRONOUN = re.compile(r"(?i)\b(?:that|this|the \w+) one\b|\b(?:first|second|last) (?:name|line)\b")
_NAME = re.compile(r"(?<=[\w,|] )(?!I\b)[A-Z][a-z]")
_TOUCHING = re.compile(r"(?i)[(#+]\||(?<!\S)[b-hj-z][ ,-]+\||\|[ ,-]+[b-hj-z](?!\S)|\boh \||\| (?:at|oh)\b(?!,)")
_OPENS_NOTHING = re.compile(r"(?i)(?:dot|at|dash|slash|as)\b|\W(?![\d\w])")
_ADDRESSED = re.compile(r"\|, [a-z']+\W*$")
_REPAIR = re.compile(r"(?i)\b(?:no|not|sorry|mean|meant|actually|wait|rather|oops)\b")
SPELLING = re.compile(r"(?i)\bspel+|(?<!\S)\w[ ,.-]+\w[ ,.-]+\w\b")


def loses_something(request: Request) -> bool:
    """Whether words that may belong to a value are left unmarked, and were not taken back."""
    left = request.unmarked
    is_cut = _PART_OF_VALUE.search(with_digits(_ONE_AS_PRONOUN.sub("", left))) or _NAME.search(left)
    is_odd = _TOUCHING.search(left) or any(_OPENS_NOTHING.match(mark.text) for mark in request.marks)
    is_brief = len(words_of(left)) < 3 and not (is_filler(left, but_for=_AROUND_A_VALUE) or _ADDRESSED.search(left))
    return bool(
        SPELLING.search(left)
        or is_odd
        or "same" in words_of(request.text)
        or ((is_cut or is_brief) and not _REPAIR.search(left))
    )


def _answer(page: Page, field: Part, request: Request) -> str | None:
    marks = values_of(request)
    # Such as "Marcus, Marcus Webb".
    marks = [
        mark for mark, later in zip_longest(marks, marks[1:]) if not (later and f"{mark.text} " in f"{later.text} ")
    ]
    has_own_field = any(field in fields_for(page, mark.role) for mark in marks)
    if has_own_field and any(map(words_of, request.gaps(marks))) and are_for_several_fields(page, marks):
        return statements(marks)
    others = fields_for(page, marks[0].role) if len(marks) == 1 else []
    if others and not has_own_field and any(meanings_of(request.unmarked) & one.meanings for one in others):
        return statements(marks)
    return request.stretch(marks) if words_of(request.unmarked) or marks != values_of(request) else None


def _choice_by_word(request: Request, names: list[str]) -> str | None:
    """The only one of a few choices that has a word of the answer: "whichever is free"."""
    if len(names) > _FEW_CHOICES or AVOIDING.search(request.text):
        return None
    said = {term for word in words_of(request.text) if not is_filler(word, but_for="") for term in terms_of(word)}
    fitting = [name for name in names if not said.isdisjoint(terms_of(name))]
    has_figures = re.search(r"\d", with_digits(re.sub(r"(?i)\bone\b", "", request.text)))
    return fitting[0] if len(fitting) == 1 and not has_figures else None


def _name_in(request: Request) -> str | None:
    """The one that is marked, with any capitalised words that run on from it, as it was spelled."""
    run = spelling_in(request.text)
    marks = [mark for mark in values_of(request) if not (run and mark.end > run.start()) and len(mark.text) > 1]
    marks = [mark for mark in marks if not spelled_out(mark.text, 2)]
    if len(marks) != 1 or request.of("thing") or request.sureness < SURE:
        return None
    before, name, after = request.text[: marks[0].start], marks[0].text, request.text[marks[0].end :]
    if more := re.match(r"(?: (?!I\b)[A-Z][\w'-]+)+", after):
        name, after = name + more[0], after[more.end() :]
    # A word that adjoins the mark may be part of the name, as "de la" is.
    edges = " ".join(match[1] for match in (re.search(r"(\w+) $", before), re.match(r" (\w{2,})", after)) if match)
    if not is_filler(edges, but_for=f"{_AROUND_A_VALUE} put myself"):
        return None
    return respelled(name, spelled_out(run[0], 1) or "") if run else name


def _one_value(page: Page, field: Part, request: Request, names: list[str]) -> str | None:
    """Where the field's kind shows that a marked value is whole."""
    marks = values_of(request)
    if names:
        is_clear = len(marks) == 1 and not AVOIDING.search(request.unmarked)
        is_name = any(likeness(country_name(marks[0].text), name) >= SAME for name in names)
        return marks[0].text if is_clear and is_name and not field.is_multiple else None
    if field.is_date and len(marks) < 3 and (len(find_dates(with_digits(request.text))) > 1 or "?" in request.text):
        is_one = not any(date_for(page, field, mark.text) for mark in marks[:-1])
        return marks[-1].text if is_one and date_for(page, field, marks[-1].text) else None
    if "email" in field.meanings and len(marks) == 1 and EMAIL.fullmatch(marks[0].text):
        before = request.text[: marks[0].start]
        return (
            marks[0].text if re.search(r"\w{2}[,.] $", before) and not re.search(r"\b(?:dot|for)\b", before) else None
        )
    is_for_name = field.kind == "textbox" and field.meanings & _SHORT_VALUES and not field.suggests
    is_own = all(field in (fields_for(page, mark.role) or [field]) for mark in marks)
    return _name_in(request) if is_for_name and is_own else None


def _plain_answer(page: Page, field: Part, request: Request) -> str | None:
    names = [*filter(None, choices_of(page, field))] if field.kind != "checkbox" else []
    if matching_choices(request.text, names) and len(request.text.split()) < 4:
        return None
    if (
        request.intent in (*_GIVING, "select", "task", "find", "click")
        and len(request.marks) < 2
        and (choice := _choice_by_word(request, names))
    ):
        return choice
    if request.intent in ("skip", "yes", "no"):
        # One word may be a name, such as Nil.
        is_clear = " " in request.text and not request.marks and request.sureness >= SURE
        return request.intent if is_clear or field.kind != "textbox" or field.type in ("email", "tel") else None
    days = find_dates(digits := with_digits(request.text)) if field.is_date else []
    if len(days) == 2 and ENDS_STAY.search(digits[: days[1].start]) and not _REPAIR.search(digits):
        return None
    marks = values_of(request)
    if request.intent == "answer" and marks and (value := _one_value(page, field, request, names)):
        return value
    if (
        request.intent not in _GIVING
        or not marks
        or (names and AVOIDING.search(request.unmarked))
        or loses_something(request)
    ):
        return None
    if (things := request.all_of("thing")) and not are_for_several_fields(page, marks):
        return f"set the {things[0]} to {request.stretch(marks)}" if len(things) == len(marks) == 1 else None
    if request.intent == "correct":
        return f"no, I meant {request.stretch(marks)}"
    return None if field.is_date and date_for(page, field, request.text) else _answer(page, field, request)


def plain_answers(page: Page, field: Part, said: str, requests: list[Request]) -> str | None:
    """None if the words are better taken as they were said. The form is sent in any case, so "submit" is left out."""
    requests = [request for request in requests if request.intent != "submit"]
    if len(requests) == 1:
        text = _plain_answer(page, field, requests[0])
        is_stated = len(named_values(polite_core(said), page.fields, only_statements=True)) > len(
            values_of(requests[0])
        )
        return None if is_stated else text
    marks = [mark for request in requests for mark in values_of(request)]
    is_whole = all(one.intent in _GIVING and values_of(one) and not loses_something(one) for one in requests)
    return statements(marks) if is_whole and are_for_several_fields(page, marks) else None


def is_muddled(page: Page, field: Part, said: str, requests: list[Request]) -> bool:
    """Whether a whole sentence would go into a field for a name, since its value could not be picked out."""
    is_long = len(said.split()) > _LONGEST_SHORT_VALUE and not SPELLING.search(said)
    is_for_name = field.kind == "textbox" and bool(field.meanings & _SHORT_VALUES)
    if is_for_name and re.match(r"(?i)i(?: want| need|'d like| would like) to ", said):
        return not any(one.sureness >= SURE for one in requests)
    is_given = all(one.intent in _GIVING and one.intent != "correct" for one in requests)
    return (
        is_long and is_for_name and is_given and not named_values(polite_core(said), page.fields, only_statements=True)
    )


def declines_dictation(field: Part, said: str, question: str) -> bool:
    """Such as "nothing I can think of", where a note is optional."""
    if field.type != "multiline" or field.is_required or len(words_of(said)) > _LONGEST_REFUSAL:
        return False
    return [(one.intent, one.sureness >= _VERY_SURE) for one in requests_in(said, question)] == [("skip", True)]
