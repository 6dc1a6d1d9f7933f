"""A change of mind in the middle of a form, which names one of its choices: "text me instead of emailing"."""

import re

from earskim.assistant.english.meanings import is_filler, terms_of, words_of
from earskim.assistant.english.values import with_digits
from earskim.assistant.intents import Request
from earskim.assistant.page.forms import Form
from earskim.assistant.page.groups import named_choices

_REJECTED = re.compile(r"(?i),? (?:instead of|rather than|and not|not)\b.*")
_REFUSING = re.compile(r"(?i)\b(?:no|without|remove|drop|skip|untick|uncheck|dont|do not|take off)\b|n['’]t want")
_NOT_A_CHANGE = re.compile(
    r"(?i)\?|\d|@|^\W*(?:what|which|how|why|when|is|are|does|did|do)\b|\b(?:if|maybe|but|my \w+ is|set .+ to)\b"
)
_WISHING = frozenset(
    "select unselect add remove fill correct answer find filter task skip ask cancel no quantity".split()
)
_LONGEST = 12


def _command(form: Form, clause: str) -> str | None:
    wanted, choices = _REJECTED.sub("", clause), named_choices(form.fields)
    said = {
        term for word in words_of(with_digits(wanted)) if not is_filler(word, but_for="") for term in terms_of(word)
    }
    # The "text" of "text me" says nothing elsewhere.
    shared = [len(said & {*terms_of(name)}) or words_of(name)[:1] == words_of(wanted)[:1] for _, name in choices]
    fitting = [choice for choice, count in zip(choices, shared, strict=True) if count == max(shared) > 0]
    if len(fitting) != 1:
        return None
    (field, name), is_refused = fitting[0], _REFUSING.search(wanted)
    if len(said - {*terms_of(f"{name} {field.name} {field.group}")}) > 1 or (is_refused and field.kind != "checkbox"):
        return None
    # Which way a box such as "Do not send me offers" should go is too easy to get wrong.
    return None if _REFUSING.search(name) else f'{"unselect" if is_refused else "select"} "{name}"'


def amendments(form: Form, text: str, requests: list[Request]) -> list[str]:
    """The plain commands, or none unless each of its clauses names one choice."""
    text, had_yes = re.subn(r"(?i)^(?:yes|yeah|ok|okay),? but ", "", text)
    is_wish = had_yes or all(request.intent in _WISHING or request.sureness < 0.5 for request in requests)
    if not is_wish or _NOT_A_CHANGE.search(text) or text.count(" ") > _LONGEST:
        return []
    text = re.sub(r"(?i)^(?:(?:oh|wait|no(?=[,.])|actually|hang on|and|sorry)[,.]? )+(?=\w+ \w)", "", text)
    commands = [_command(form, clause) for clause in re.split(r",? and (?!not)", text)]
    return [*filter(None, commands)] if all(commands) else []
