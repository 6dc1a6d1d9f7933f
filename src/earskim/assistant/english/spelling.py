"""A name with the help that a speaker gives for writing it: "Reid, R E I D" or "Finn, two Ns"."""

import re
from difflib import SequenceMatcher

from earskim.assistant.english.values import spelled_out

_LETTER = r"(?:(?:capital|small|double) )*[a-z](?: (?:as in|for) [a-z]{3,})?(?![\w'’])"
_RUN = re.compile(
    rf"(?<![\w'’])(?<!with )(?<!with a )(?<!with an ){_LETTER}"
    rf"(?:[ ,.-]+(?:(?:apostrophe|hyphen|dash|space)[ ,]+)?{_LETTER})+",
    re.I,
)
_SPELLED = re.compile(r"(?:^|[,. ]+)(?:(?:that's|that is|it's|it is|i) )?spel(?:led|t|l(?: it| that)?):? (.+)$", re.I)
_HINT = re.compile(
    r"(?:,? (?:spel(?:led|t) )?(?:with(?:out)?|ending(?: in| with)?)|[,.]) (?:(?:an?|one|two|no|just one|double) )+"
    r"[a-z](?:'?s| [a-z])?(?![\w'’]).*|[,.]? (?:with|ending(?: in| with)?) [a-z](?: [a-z])?$|,? (?:all )?one word$",
    re.I,
)
_LEAST_LETTERS = 3
_SAME_NAME = 0.5


def spelling_in(text: str) -> re.Match[str] | None:
    """The longest stretch of letters that are said one by one."""
    runs = [run for run in _RUN.finditer(text) if len(spelled_out(run[0], 1) or "") >= _LEAST_LETTERS]
    return max(runs, key=lambda run: len(run[0]), default=None)


def respelled(name: str, letters: str) -> str | None:
    """With the word that sounds like the letters put right. None if it has no such word."""
    words, written = name.split(), letters.lower()

    def likeness(span: tuple[int, int]) -> float:
        return SequenceMatcher(None, "".join(words[slice(*span)]).lower(), written.replace(" ", "")).ratio()

    spans = [(start, end) for end in range(len(words), 0, -1) for start in range(end)]
    if not spans or likeness(span := max(spans, key=likeness)) < _SAME_NAME:
        return None
    if likeness(span) < 1:
        words[slice(*span)] = [letters.title() if words[span[0]][0].isupper() else letters]
    return " ".join(words)


def plain_value(said: str) -> str:
    """A name, a place or a code."""
    said = said.strip().rstrip(".,!")
    if whole := spelled_out(said):
        return whole
    if (match := _SPELLED.search(said)) and (letters := spelled_out(match[1], 1)):
        *before, last = said[: match.start()].split() or [""]
        return respelled(said[: match.start()], letters) or " ".join(
            [*before, letters.capitalize() if last.istitle() and " " not in letters else letters]
        )
    if (run := spelling_in(said)) and run.start():
        name = re.sub(r"(?i)(?:[,. ]+(?:(?:that|it)(?:'s| is)|so))?[,.: ]*$", "", said[: run.start()])
        if corrected := respelled(_HINT.sub("", name), spelled_out(run[0], 1) or ""):
            return corrected
    return _HINT.sub("", said)
