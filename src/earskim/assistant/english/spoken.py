"""What hearing needs to know of English."""

import re

from earskim.assistant.english.answers import SECRET, is_skip
from earskim.assistant.english.credentials import credentials
from earskim.assistant.english.requests import Verb, parse
from earskim.assistant.intents import requests_in

ANSWERS = ("No", "Skip", "Stop", "Help", "Repeat", "Cancel")
"""These and the commands get the benefit of the doubt, so none may agree to anything or lose anything."""
COMMANDS = (
    *ANSWERS,
    *"Next|Previous|Continue|Faster|Slower|In full|Skim this|Summarize|Next heading|Next link|Next result".split("|"),
)
_UNFINISHED = re.compile(
    r"(?:\b(?:the|an|my|to|of|for|from|with|and|or|but|at|is|dot|um|uh|er|click|type|select)|\d\W*\d\W*\d"
    r"|(?<![\w'’])[a-z]|,)"
    r"[.?]*$",
    re.I,
)
"""People pause for longer after these, and within a number or a spelling."""
_WHOLE = (Verb.WHERE, Verb.REPEAT, Verb.FASTER, Verb.SLOWER, Verb.IN_FULL)
_STRANDED = re.compile(r"\b(?:made of|(?:it|this|that|they) (?:from|for|is|at))[.?]?$", re.I)
KEY_ECHO = re.compile(r"^(?:return\b(?! (?:to|on|date|flight|it|this|the)\b)|enter(?=[.,]|$))\W*", re.I)
"""What a screen reader says when the key to talk is pressed."""
NO_WORDS = re.compile(r"(?:you|uh)?\W*", re.I)
"""What the recogniser makes of a noise."""
STOP = re.compile(r"\bstop\b", re.I)
SOUNDS_LIKE_STOP = re.compile(r"st[ou][pc]", re.I)
_SECRET_STATED = re.compile(rf"{SECRET.pattern}[:,]? (?!field|box|link|button|reset|page|please|and)\w", re.I)
_LEAVE_A_PROMPT = (Verb.STOP, Verb.CANCEL, Verb.QUIT, Verb.REPEAT, Verb.HELP, Verb.WHERE, Verb.BACK, Verb.PREVIOUS)
_GIVE_VALUES = (Verb.FILL, Verb.UNKNOWN, Verb.WISH, Verb.DO)


def may_go_on(text: str) -> bool:
    """Whether to wait longer. "Where am I" and "what is it made of" are whole, whatever they end with."""
    if not _UNFINISHED.search(text):
        return False
    last = parse(text)[-1]
    is_whole = last.verb in _WHOLE or (last.verb is Verb.ASK and _STRANDED.search(text))
    return text.endswith(",") or not is_whole


def _is_signing_in(said: str) -> bool:
    """Such as "tulip is my password" or "log in with ada and tulip"."""
    cue = re.search(r"(?i)\b(?:log|sign) ?(?:me )?[io]n\b|\b(?:is|as) (?:the|my) pass", said)
    return bool(cue and credentials(said)[1])


def may_give_secret(text: str, *, is_wanted: bool, is_asked: bool) -> bool:
    """`is_wanted` where the cursor is in a password box, and `is_asked` where a prompt waits too."""
    steps = parse(text)
    if not is_asked and any(request.of("password") for request in requests_in(text)):
        return True
    if is_wanted and is_asked:
        return not (is_skip(text) or (len(steps) == 1 and steps[0].verb in _LEAVE_A_PROMPT))
    return any(
        (step.verb in _GIVE_VALUES and (is_wanted or _SECRET_STATED.search(step.said)))
        or (step.verb in _GIVE_VALUES and _is_signing_in(step.said))
        or (step.verb is Verb.FILL and SECRET.search(step.said))
        for step in steps
    )
