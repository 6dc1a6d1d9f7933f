"""English rules for digits, ranges, fractions and the signs of arithmetic."""

import re
import unicodedata

from earskim.language.script import rule

START = r"(?<![\w/])(?<!\w[.,:-])(?<![?&]\w=)"
"""Not within a word, a number or a web address."""
END = r"(?![\w/]|[.,:-]\d)"
NUMBER = r"(?:\d{1,3}(?:,\d{3})++|\d++)(?:\.\d++)?"
_TELEPHONE = "|".join(
    [
        r"\+\d{1,3}(?:[ .-]?\(?\d{1,5}\)?){2,6}(?<=\d\d)",
        r"(?:1[ -])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[.-]\d{4}",
        r"\(?0\d{2,4}\)?[ -]\d{3,6}(?:[ -]\d{3,4})?",
        r"\d{3}-0\d{3}",
        r"(?=[\d-]{9})\d{1,6}(?:-\d{1,7}){2,}",
        r"\d{10,}+(?<!000)|0\d{2,}+",
    ]
)
_PARTS = {2: "half", 3: "third", 4: "quarter", 8: "eighth", 16: "sixteenth"}
"""Not fifths or tenths: 4/5 is more often a rating."""
_POWERS = {"2": " squared ", "3": " cubed "}
_NOT_A_DATE = "".join(rf"(?<!\b(?i:{word}) )" for word in "on by due from to until since before after dated".split())


def value_of(number: str) -> float:
    return float(number.replace(",", ""))


def _digit_by_digit(match: re.Match[str]) -> str:
    groups = re.findall(r"\d+", match[0])
    if match[0][0] == "+" and len("".join(groups)) < 9:  # a gain, or a row of figures
        return match[0]
    return "plus " * (match[0][0] == "+") + ", ".join(map(" ".join, groups))


def _hyphened_range(match: re.Match[str]) -> str:
    """What does not rise is a score, a sum or a code."""
    low, high = match["low"], match["high"]
    is_short_year = len(low) == 4 and len(high) == 2 and low.isdigit() and low[2:] < high
    may_be_telephone = (len(low), len(high)) == (3, 4) and not (low.endswith("0") and high.endswith("0"))
    is_code = may_be_telephone or re.match(r"0\d", low)
    is_range = is_short_year or (value_of(low) < value_of(high) and not is_code)
    return f"{low}{match['percent']} to " if is_range else match[0]


def _fraction(match: re.Match[str]) -> str:
    above, below = match["above"], match["below"]
    whole = f"{match['whole']} and " if match["whole"] else ""
    if len(above + below) < 5 and int(above) < int(below) and (part := _PARTS.get(int(below))):
        return f"{whole}{'a' if whole and above == '1' and part != 'eighth' else above} {part}{'s' * (above != '1')}"
    return f"{whole}{above} over {below}" if "⁄" in match[0] else match[0]


def _power(match: re.Match[str]) -> str:
    exponent = unicodedata.normalize("NFKC", match[1]).replace("-", "−")
    if not exponent[-1].isdigit():  # the charge of an ion
        return f" {exponent} "
    return _POWERS.get(exponent) or f" to the power {exponent} "


DIGITS = [
    rule(rf"{START}(?<!\d )(?<!\+)[1-9]\d{{0,2}}(?: \d{{3}}){{0,3}} 000{END}", lambda m: m[0].replace(" ", ",")),
    rule(rf"{START}(?<![$£€¥₹])(?:{_TELEPHONE}){END}", _digit_by_digit),
    rule(rf"{START}\d\d?(?:,\d\d){{1,4}},\d{{3}}(?!\d)", lambda match: match[0].replace(",", "")),
    rule(r"(?<![^\s(\[=<>≤≥±−$£€])\.(?=\d)", "0."),
    rule(rf"{START}(\d+(?:\.\d{{3}})*+),(\d\d?){END}", r"\1 comma \2"),
    rule(rf"{START}(\d+(?:\.\d+)?)[eE]([-−+]\d{{1,3}}){END}", r"\1 times 10^\2"),
]
RANGES = [
    rule(r"(?<![\d–])\d+(?:–\d+){2,}", lambda match: match[0].replace("–", "-")),
    rule(r"(?:(?<=[\d%°])|(?<=\d[ap]m)|(?<=\d [ap]m))–(?=−?\d)", " to "),
    rule(r"(?<!\d)((?:1\d|20)\d\d|\d:\d\d|\d\d:\d\d) [-–] (?=(?:(?:1\d|20)\d\d|\d\d?:\d\d)(?!\d))", r"\1 to "),
    rule(r"(?:(?<=\d:\d\d)|(?<=\d[ap]m)|(?<=\d [ap]m))-(?=\d\d?(?::\d\d| ?[ap]m))", " to "),
    rule(
        rf"{START}(?P<low>{NUMBER})(?P<percent>%?)-(?=(?P<high>{NUMBER})(?![/:]|-\d| ?[=+*×]))",
        _hyphened_range,
    ),
]
NOTATION = [
    rule(r"[¼-¾⅐-⅞]", lambda match: " " + unicodedata.normalize("NFKC", match[0])),
    rule(
        rf"{START}{_NOT_A_DATE}(?:(?P<whole>\d{{1,3}})[ -]+)?(?P<above>\d+)[/⁄](?P<below>\d+){END}",
        _fraction,
    ),
    rule(r"⁄", " over "),
    # After a word or a stop, a raised number is the mark of a note.
    rule(r"(?:(?<=[a-z]{4})|(?<=[.,;:!?”\"]))([⁰¹²³⁴-⁹]+)", lambda m: f" note {unicodedata.normalize('NFKC', m[1])},"),
    rule(r"(?<=[\w)])([⁺⁻]?[⁰¹²³⁴-⁹]+[⁺⁻]?|[⁺⁻])", _power),
    rule(r"(?<=[\w)])\^([-−+]?\d+(?:\.\d+)?)", _power),
    rule(r"(?<=[\w)])\^(?=[\w({])|(?<=\w) \^ (?=\w)", " to the power "),
    rule(r"(?<=\d)[₀-₉]+", lambda match: f" sub {unicodedata.normalize('NFKC', match[0])}"),
    rule(r"(?<=\d) [-–] (?=[\d.]{1,12} ?=)", " minus "),
    rule(r"(?<=\d) ?\* ?(?=\d)", " times "),
    rule(r"−", " minus "),
    rule(r"(?<![\w/])[~∼] ?(?=[$£€]?\d)", "about "),
    rule(r"(?<![\w/&])#(?=\d+\b)", "number "),
]
