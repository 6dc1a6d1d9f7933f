"""The words by which a sentence points back, turns or rejects, in each language that has rules."""

from typing import NamedTuple

from earskim.english.basics import discourse as english


class Signs(NamedTuple):
    """Patterns for one language, searched in a lower-case sentence that starts at its first word."""

    pronouns: tuple[str, ...] = ()
    """Each is the forms of one pronoun, which can stand for the same thing over several sentences."""
    pointer: str = "(?!)"
    """Points at the sentence before."""
    verdict: str = "(?!)"
    """Rejects the sentence before, and makes no sense without it."""
    turn: str = "(?!)"
    negation: str = "(?!)"
    """Or an exception: after a turn, it takes back some of the sentence before."""
    belief: str = "(?!)"
    """Puts forward a view that may not be the writer's."""


SIGNS = {
    "en": Signs(*english.SIGNS),
    "de": Signs(
        (r"^(?:er|seine?[mnrs]?)\b", r"^sie\b"),
        r"^(?:dies\w{0,2}|das (?:ist|war|sind)|dabei|dadurch|deshalb)\b",
        r"\b(?:ist|war|sind) (?:\w+ )?(?:falsch|nicht wahr|ein (?:mythos|irrtum))"
        r"|\bstimmt (?:\w+ )?nicht|\bbestr\w+ das",
        r"^(?:aber|doch|allerdings|tatsächlich)\b|\bjedoch\b",
        r"\b(?:nicht(?! nur)|nichts|nie|niemals|kein\w{0,2})\b",
        r"\b(?:behaupte|glaub|angeblich)",
    ),
    "es": Signs(
        (r"^él\b", r"^ella\b", r"^ell[oa]s\b"),
        r"^(?:esto|eso|ello)\b",
        r"\b(?:es|era|son) (?:\w+ )?(?:fals[oa]s?|mentira|un mito)\b|\bno (?:es|era) (?:cierto|verdad)\b|\blo negó",
        r"^(?:pero|sin embargo|en realidad|no obstante)\b",
        r"\b(?:no(?! obstante)|nunca|nada|nadie|ningun[oa]|ningún)\b",
        r"\b(?:afirman|creen|dicen|supuestamente)\b",
    ),
    "fr": Signs(
        (r"^il\b(?! (?:y|faut|s'agit|semble|est \w+ (?:de|que))\b)", r"^elle\b", r"^(?:ils|elles)\b"),
        r"^(?:cela|ceci|ça|celui|celle)\b",
        r"\b(?:est|était|sont) (?:\w+ )?(?:faux|fausses?|un mythe)\b|\bpas (?:vrai|le cas)\b|\bn'en est rien",
        r"^(?:mais|pourtant|cependant|toutefois|en réalité|en fait)\b",
        r"\b(?:pas|jamais|rien|aucune?)\b",
        r"\b(?:prétend|affirment|croient|pensent)",
    ),
    "pt": Signs(
        (r"^ele\b", r"^ela\b", r"^el[ea]s\b"),
        r"^(?:isso|isto|ess[ea]s?)\b",
        r"\b(?:é|era|são) (?:\w+ )?(?:fals[oa]s?|mentira|um mito)\b|\bnão (?:é|era) verdade\b|\bnegou (?:isso|tudo)",
        r"^(?:mas|porém|contudo|no entanto|na verdade)\b",
        r"\b(?:não|nunca|nada|ninguém|nenhuma?)\b",
        r"\b(?:afirmam|acreditam|dizem|supostamente)\b",
    ),
    "ja": Signs(
        ("^彼(?!女)", "^彼女"),
        "^(?:これ|それ|この|その)",
        "(?:これ|それ)は(?:誤り|間違い|嘘|事実では)",
        "^(?:しかし|だが|でも|ところが|実際に?は)",
        "ない|ません|なかった",
    ),
    "zh": Signs(
        ("^他", "^她", "^它"),
        "^[这這那]",
        "是(?:错误|錯誤|假)的|是[谣謠]言|[并並]非如此|不是真的",
        "^(?:但|然而|可是|不过|不過|其实|其實)",
        "[不没沒未无無]",
    ),
}
