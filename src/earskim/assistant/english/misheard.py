"""Words that a recogniser often takes for one another."""

import re

_MISHEARD = [
    (re.compile(pattern, re.I), meant)
    for pattern, meant in (
        (r"^(?:ad|had|at)(?= (?:it|this|that|to|two|too)\b.*(?:cart|card|basket|bag)$)", "add"),
        (r"^((?:add|put) .*?\b)(?:two|too|2)(?= (?:the |my )?(?:cart|card|basket|bag)$)", r"\1to"),
        (r"^(add (?:it |this |that )?to (?:the |my )?)(?:card|court|kart)$", r"\1cart"),
        (r"^(add|put|buy|order) too?(?= (?:of|packs|copies|boxes|more)\b)", r"\1 two"),
        (r"^(search|look|looking) (?:four|fore)\b", r"\1 for"),
        (r"^(go|proceed|take me) (?:two|too)(?! pages)\b", r"\1 to"),
        (r"\b(first|second|third|last|next|previous|this|that|[a-z]+est) won$", r"\1 one"),
        (r"(?:^|(?<=want to )|(?<=like to ))bye?(?= (?:it|this|that|them|now)(?: one)?$)", "buy"),
        (r"\b(?:cheque|czech|check-) ?out$", "check out"),
        (r"^(?:clique|quick)(?= on\b)", "click"),
        (r"^(i)m\b", r"\1'm"),
        (r"^(i)(d(?= like| love| rather)|ll(?= take| have| go| buy| get))", r"\1'\2"),
    )
]


def as_meant(said: str) -> str:
    for pattern, meant in _MISHEARD:
        said = pattern.sub(meant, said)
    return said
