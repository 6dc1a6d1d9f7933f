"""What goes into a field, from the way that it was said: numbers in words, spelling, addresses."""

import re
from collections.abc import Callable

from earskim.english.basics.numerals import in_words

_CARDINALS = {in_words(number): number for number in (*range(1, 20), *range(20, 100, 10))} | {"zero": 0}
_ORDINAL_WORDS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split()
_ORDINALS = {word: number for number, word in enumerate(_ORDINAL_WORDS, 1)} | {"thirtieth": 30}
_NUMBER_WORD = "(?:" + "|".join([*_CARDINALS, *_ORDINALS, "hundred", "thousand"]) + ")"
_NUMBER_RUN = re.compile(
    rf"\b{_NUMBER_WORD}(?:(?:[ -]| oh |(?:(?<=hundred)|(?<=thousand)) and ){_NUMBER_WORD})*\b", re.I
)
_ALPHABET = """alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november oscar papa quebec
    romeo sierra tango uniform victor whiskey xray yankee zulu""".split()
_LETTER_NAMES = dict(
    zip("ay bee dee ef gee aitch jay kay el em en pee es tee vee ex zed zee".split(), "abdfghjklmnpstvxzz", strict=True)
)
_SHORT_WORDS = frozenset("oh is it in at to my um uh er no so".split())
_SIGNS = {
    "at": "@",
    "dot": ".",
    "period": ".",
    "dash": "-",
    "hyphen": "-",
    "underscore": "_",
    "plus": "+",
    "slash": "/",
    "space": " ",
    "apostrophe": "'",
    "hash": "#",
    "star": "*",
    "exclamation": "!",
}
_DIGITS = {word: str(number) for word, number in _CARDINALS.items() if number < 10} | {"oh": "0", "nought": "0"}
_TWO_WORD_SIGNS = re.compile(
    r"(?i)\b(?:(at|exclamation|plus) (?:sign|symbol|mark|point)|forward (slash)|(x)[ -](ray))\b"
)
_BELOW_100 = "|".join(sorted(_CARDINALS, key=len, reverse=True))
_TENS = "|".join(word for word, number in _CARDINALS.items() if number >= 20)
_UNITS = "|".join(word for word, number in _CARDINALS.items() if 0 < number < 10)
_ABOVE_9 = f"(?:{_TENS})(?:[ -](?:{_UNITS}))?|" + "|".join(word for word, n in _CARDINALS.items() if 9 < n < 20)
_GROUP = re.compile(
    rf"\b(?:(?:(?:{_BELOW_100}) thousand )?(?:{_ABOVE_9}|{_UNITS}) (?:hundred|thousand)"
    rf"(?: (?:and )?(?:{_ABOVE_9})| and (?:{_UNITS}))?|{_ABOVE_9})\b",
    re.I,
)
"""One group of a long number. In "nine hundred one two three" the one starts the next."""
_PUNCTUATION = {"comma": ",", "full stop": ".", "question mark": "?", "exclamation mark": "!", "new line": "\n"}
_PUNCTUATION |= {"exclamation point": "!", "new paragraph": "\n\n"}
_LEAD_IN = re.compile(
    r"^(?:(?:um+|uh+|er+m?|ok|okay|well|so|oh|sure|yes|yeah|and|right|i think),? )*"
    r"(?:(?:it|that)(?:'?s|(?: is| would be| will be| should be|'d be|'ll be))(?: (?-i:in|at))?|(?:i|we)(?:'m| am|'re)"
    r"(?: (?:going|flying|heading|travell?ing|staying|leaving|based)(?= (?:to|in|at|from) )(?: to)?)?"
    r"(?: (?:in|at|from|called))?|(?:i|we) live (?:in|at|on)|(?:you can )?(?:call me|(?:reach|e-?mail) me (?:at|on))"
    r"|make (?:it|that)|let's (?:say|do|go with)|i(?:'d| would) like|i want|i'll (?:take|have)|(?:just |you can )?"
    r"(?:put|use)(?: in| down)?|(?:send|ship|deliver) (?:it |them )?to|this is|(?:my|the) name(?:'s| is)) ",
    re.I,
)
_HESITATION = re.compile(
    r"^(?:(?:um+|uh+|erm?|hm+|(?:oh|well|okay|ok|sure)(?=,))[,.]* )+"
    r"|(?:,? (?:please|thanks|thank you|i think|i believe|i guess))+\.?$",
    re.I,
)
_QUOTES = re.compile(r"""^["“'‘](.*)["”'’][.,]?$""", re.S)
_DESCRIPTION = re.compile(r'^(?:the|a|an) (?:\w+ ){1,2}(?<! to )(?=["“])', re.I)
_CASE = re.compile(
    r",? (?:all )?in (?:all )?(?:upper ?-?case|capitals?|caps|(?P<small>lower ?-?case))(?: letters)?$", re.I
)
EMAIL = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+|(?:\w+ (?:dot|underscore|dash) )*\w+ at \w+(?: dot \w+)+", re.I)


def _ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _run_in_digits(run: re.Match[str]) -> str:
    numbers: list[int] = []
    is_ordinal: list[bool] = []
    room = 0
    for word in re.split("[ -]", run[0].lower()):
        value = (_CARDINALS | _ORDINALS).get(word)
        if word in ("hundred", "thousand"):
            room = 100 if word == "hundred" else 1000
            whole = numbers.pop() if numbers else 1
            is_ordinal[len(numbers) :] = [False]
            numbers.append(whole - whole % 1000 + whole % 1000 * room)
        elif word == "oh":
            numbers[-1], room = numbers[-1] * 100, 10
        elif value is not None:
            if 0 < value < room:
                numbers[-1] += value
                is_ordinal[-1] = word in _ORDINALS
            elif numbers and numbers[-1] in (19, 20) and not is_ordinal[-1] and value >= 10 and word in _CARDINALS:
                numbers[-1] = numbers[-1] * 100 + value  # A year, as in "nineteen ninety".
            else:
                numbers.append(value)
                is_ordinal.append(word in _ORDINALS)
            room = 10 if value >= 20 and word in _CARDINALS else 100 if room == 1000 and value < 10 else 0
    return " ".join(_ordinal(number) if flag else str(number) for number, flag in zip(numbers, is_ordinal, strict=True))


def with_digits(text: str) -> str:
    """With "twenty third" as "23rd" and "nineteen ninety" as "1990"."""
    return _NUMBER_RUN.sub(_run_in_digits, text)


def unquoted(text: str) -> str | None:
    """What stands between quotation marks is taken letter for letter."""
    case = _CASE.search(text)
    plain = text[: case.start()] if case else text
    match = _QUOTES.match(_DESCRIPTION.sub("", plain.strip()))
    exact = match[1] if match and not re.search('["“”]', match[1]) else plain if case else None
    return exact if exact is None or not case else exact.lower() if case["small"] else exact.upper()


def _pieces(text: str) -> list[str]:
    text = _TWO_WORD_SIGNS.sub(lambda match: "".join(filter(None, match.groups())), text.strip(" ."))
    text = _GROUP.sub(lambda match: " ".join(with_digits(match[0])), text)
    return re.split(r"[\s,]+", text)


def _joined(pieces: list[str], keeps: Callable[[str], bool]) -> str | None:
    """The letters, digits and signs that the pieces name, with those that `keeps` accepts as they are."""
    letters, times, is_capital = "", 1, False
    for piece in pieces:
        word = piece.lower()
        named = word[:1] if word in _ALPHABET or word in ("alfa", "juliett", "whisky") else (_DIGITS | _SIGNS).get(word)
        if word in ("capital", "uppercase", "cap"):
            is_capital = True
        elif word in ("double", "triple", "treble"):
            times = 2 + (word != "double")
        elif letter := piece if len(piece) == 1 or keeps(piece) else named:
            letters += (letter[0].upper() if is_capital else letter[0]) * times + letter[1:]
            times, is_capital = 1, False
        elif word not in ("lowercase", "small"):
            return None
    return letters


def spelled_out(text: str, at_least: int = 3) -> str | None:
    """The word in "S M I T H", "capital b, double o, k" or "sierra as in sugar", if all of the text is spelling."""
    text = re.sub(r" (?:as in|for) \w+", "", text)
    pieces = _pieces(re.sub(r"\.|(?<=\w)(?<!\bx)-(?=\w)", " ", text))
    return _joined(pieces, lambda _: False) if len(re.split(r"[\s,.-]+", text.strip(" ."))) >= at_least else None


def code_value(said: str) -> str | None:
    """A number or a reference that is said in groups: "LS one, four alpha bravo". Nothing if it has other words."""

    def is_written(piece: str) -> bool:
        return piece.isupper() or any(map(str.isdigit, piece))

    if all(map(is_written, said.split())) and not spelled_out(said):
        return said.strip(" .")
    pieces = _pieces(re.sub(r" (?:as in|for) \w+", "", said))
    # A recogniser writes the "oh" of a number as a letter.
    code = spelled_out(said, 1) or _joined(pieces, is_written)
    if not code and re.search(r"\d", with_digits(said)):
        # In "el es one, four ab", letters are written as they sound, or run together.
        letters = [_LETTER_NAMES.get(piece.lower(), piece) for piece in pieces]
        code = _joined(letters, lambda piece: is_written(piece) or (len(piece) == 2 and piece not in _SHORT_WORDS))
    return code and (re.sub("[oO]", "0", code) if re.fullmatch(r"[+\doO]*\d[\doO]*", code) else code.upper())


def one_word(said: str) -> str:
    """A user name or an email address, in which "mike" is a name unless it stands among other spelling."""
    pieces = _pieces(re.sub(r"(?i),? (?:all )?(?:one word|lower ?case)\b| as in \w+", "", said))
    is_spelling = sum(piece.lower() in _ALPHABET for piece in pieces) > 2
    names = {*_DIGITS, *_SIGNS, *(_ALPHABET if is_spelling else ())}
    return _joined([*filter(None, pieces)], lambda piece: piece.lower() not in names) or ""


def spell(text: str) -> str:
    names = {sign: name for name, sign in reversed(_SIGNS.items())}
    return ", ".join(names.get(sign) or (f"capital {sign}" if sign.isupper() else sign) for sign in text)


def without_lead_in(text: str) -> str:
    return _LEAD_IN.sub("", _HESITATION.sub("", text.strip()))


def email_value(said: str) -> str:
    said = found[0] if (found := EMAIL.search(said)) and "@" in found[0] else said.rstrip(".")
    said = re.sub(r"(?i)\bat the rate(?: of)?\b|,? (?:and )?then,? at\b", " at", said)
    said = re.sub(r"(?i)\bfull stop\b", "dot", said)
    said = re.sub(r"(?i)(?<=\b\w) for \w{3,}", "", said)
    said = re.sub(r"(?i)( at .+ dot (?:com|org|net|edu|gov|uk))\b(?! dot).*", r"\1", said)
    return one_word(said).lower()


def dictated(said: str) -> str:
    for name, mark in _PUNCTUATION.items():
        said = re.sub(rf"(?i),? {name}\b[.,]?{' ?' * mark.isspace()}", mark, said)
    return said.strip()
