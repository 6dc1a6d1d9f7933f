"""English abbreviations. Their stops go too, or they would be heard as the end of a sentence."""

import re

from earskim.language.script import Rule, rule

_GOES_ON = r"(?:\.(?=[,;:]| [a-z\d(]))?"
"""Takes the stop only if the sentence cannot end there."""


def _expansions(listed: str, before: str, after: str, gap: str = "") -> Rule:
    words = dict(entry.split(maxsplit=1) for entry in listed.split(","))
    return rule(rf"{before}(?<![\w./@-])({'|'.join(map(re.escape, words))})\b{after}", lambda m: words[m[1]] + gap)


ABBREVIATIONS = [
    # After a name, St is a street and Dr a drive. A sentence's first word is no sign of a name.
    rule(rf"(?<=[\w,] )((?:[A-Z][a-z]+|\d+(?:st|nd|rd|th)) )St\b(?!\.? [A-Z]){_GOES_ON}", r"\1Street"),
    rule(r"(?:^|(?<=[(“\"]))St\.? (?=[A-Z])|(?<![\w'’])((?:[a-z]+|[A-Z][a-z]?|The|\w+,) )St\.? (?=[A-Z])", r"\1Saint "),
    rule(r"(?<![\w,] )\b((?:[A-Z][a-z]+ )?)Dr\.? (?=[A-Z])|(?<![\w'’])([a-z]+ |\w+, )Dr\.? (?=[A-Z])", r"\1\2Doctor "),
    _expansions(
        """Mr Mister, Mrs Missus, Ms Mizz, Prof Professor, Mt Mount, Capt Captain, Lt Lieutenant, Sgt Sergeant""",
        "",
        r"\.?(?= [A-Z])",
    ),
    _expansions("Gov Governor, Sen Senator, Rep Representative, Rev Reverend, Col Colonel", "", r"\.(?= [A-Z])"),
    _expansions(
        """No number, Nos numbers, Fig figure, fig figure, Figs figures, Eq equation, Vol volume, vol volume,
        Ch chapter, ch chapter, Sec section, Art article, para paragraph, p page, pp pages, ca circa""",
        r"(?<!\d )",
        r"\.(?= ?\d)",
        " ",
    ),
    _expansions("e.g for example, E.g for example, i.e that is, I.e that is, cf compare, Cf compare", "", r"\.?"),
    _expansions("vs versus, approx approximately, Approx approximately", "", r"\.?(?= )"),
    rule(r"(?<=\w )v\.(?= [A-Z])", "versus"),
    _expansions(
        """etc et cetera, Ltd Limited, Inc Incorporated, Corp Corporation, Jr Junior, Dept Department, dept department,
        Ave Avenue, Blvd Boulevard, Rd Road, govt government, Ph.D PhD, w/o without""",
        "",
        rf"(?![/@]|\.\w){_GOES_ON}",
    ),
    rule(r"\b(?:[A-Z]\. ?){2,3}(?<= )(?<!\.[A-Z]\. )(?=[A-Z][a-z])", lambda match: match[0].replace(".", "-")),
]
