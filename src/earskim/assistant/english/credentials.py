"""A user name and a password, said in one breath."""

import re

_SECRET = r"pass ?(?:word|code|phrase)|pass|pwd?"
_TOKEN = r'"[^"]*"|[^\s,;]+'
_NOT_A_VALUE = (
    r"(?!(?:and|with|is|as|for|in|into|to|the|my|a|an|field|box|here|this|that|what|using|please|name|of)(?:[ ,.]|$))"
)
_USER = r"user ?(?:name|id)?|log ?in(?: name| id)?|account(?: name)?|e-?mail(?: address)?"
_LINK = r"(?:'s| is| of| as|:| =)?"
_VALUE = rf"{_NOT_A_VALUE}({_TOKEN})"
_PASSWORDS = (
    rf"{_VALUE} (?:as |for |is (?=the |my ))(?:the |my )?(?:{_SECRET})\b",
    rf"\b(?:{_SECRET}){_LINK} {_VALUE}",
    rf"\b(?:as|with|using) (?:{_TOKEN}),? (?:with|and|using|slash|/) {_VALUE}$",
)
_USERS = (
    rf"{_VALUE} (?:as |for |is (?=the |my ))(?:the |my )?(?:{_USER})\b",
    rf"\b(?!log in)(?:{_USER}|name){_LINK} (?!(?:{_SECRET})\b){_VALUE}",
    rf"\b(?:as|with|using|i'm|i am|it's|this is) (?!(?:{_SECRET}|{_USER})\b){_VALUE}",
    rf"(?:^|, ){_VALUE},? (?:and |with )?(?:the |my )?(?:{_SECRET})\b",
)
_SPELLED = re.compile(r"\b(?:at \w+ dot|capital|\w \w \w)\b", re.I)


def credentials(text: str) -> tuple[str, str]:
    """Each is empty if it was not said. Spelling takes several words, and is left to the rules for any field.

    The sentence's full stop is no part of either.
    """
    text = text.strip().replace("’", "'").removesuffix(".")

    def first(patterns: tuple[str, ...]) -> str:
        return next((match[1] for pattern in patterns if (match := re.search(pattern, text, re.I))), "")

    return ("", "") if _SPELLED.search(text) else (first(_USERS), first(_PASSWORDS))
