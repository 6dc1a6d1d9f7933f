"""A candidate for a key phrase, and the words that make a phrase unsafe to cut."""

import re
from typing import NamedTuple

NOT_REAL = re.compile(
    r"fake|false|forged|bogus|counterfeit|imitation|mock|toy|replica|phone?y|sham|artificial|synthetic|fictional"
    r"|fictitious|imaginary|so-called|alleged|supposed|suspected|purported|rumou?red|would-be|attempted"
    r"|fals[aeio]s?|falsifi\w+|faux|fausses?|(?:ge)?f[aä]lsch\w*|valse?|falsk\w*|angeblich\w*|supuest[ao]s?"
    r"|supost[ao]s?|presunt[aeio]s?|prétendue?s?|фальшив\w+|поддельн\w+"
)
"""A thing that one of these lower-case words describes is not that thing."""


class Mention(NamedTuple):
    start: int
    end: int
    weight: float
    """How likely a phrase in this place is to be the topic; 0 when the sentence denies that there is such a thing."""
