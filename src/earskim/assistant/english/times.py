"""Times of day as people say them: "half past seven", "nine thirty", "ten to six in the evening"."""

import re
from datetime import time

from earskim.assistant.english.values import with_digits

_NAMED_HOURS = {"noon": "12 pm", "midday": "12 pm", "midnight": "12 am"}
_BY_THE_HOUR = re.compile(r"\b(half|quarter|\d\d?)(?: minutes)? (past|after|to|before) (\d\d?)\b|\bhalf (\d\d?)\b")
_CLOCK = re.compile(r"(?<![\d:.])(\d\d?)(?:[:. h]?(\d\d))?(?::\d\d)?(?!\d|st|nd|rd|th)")
_HALF_OF_DAY = re.compile(r"(?<![a-z])(?:(a\.? ?m|morning)|p\.? ?m|afternoon|evening|(?:to)?night)\b")
_CLOCK_WORDS = {*"half quarter past to minutes o oh clock oclock at in the this".split(), *_NAMED_HOURS}
_WRITTEN = re.compile(r"(?i)\b\d\d?(?:[:.]\d\d(?: ?[ap]\.?m\b)?| ?[ap]\.?m\b)|\b(?:noon|midday)\b")


def readings(said: str) -> list[time]:
    """One time, or the morning's and the evening's if the words do not say which."""
    text = re.sub(r"\b(?:noon|midday|midnight)\b", lambda match: _NAMED_HOURS[match[0]], said.lower())
    # Word by word, since "nineteen thirty" is no year here.
    text = re.sub(r"\b([2-5])0[ -]([1-9])\b", r"\1\2", " ".join(map(with_digits, text.split())))
    text = re.sub(r"\b(?:oh|o|0) (\d)\b", r"0\1", text).replace(" 100", ":00").replace("12 12 ", "12 ")
    if match := _BY_THE_HOUR.search(text):
        written, span = match[3] or match[4], match[1] or "half"
        minutes = int({"half": "30", "quarter": "15"}.get(span, span)) * (-1 if match[2] in ("to", "before") else 1)
    elif match := _CLOCK.search(text):
        written, minutes = match[1], int(match[2] or 0)
    else:
        return []
    if (hour := int(written)) > 23 or abs(minutes) > 59:
        return []
    if half := _HALF_OF_DAY.search(text):
        is_early = half[1] or ("night" in half[0] and hour % 12 < 5)
        hours = [hour if hour > 12 else hour % 12 + 12 * (not is_early)]
    else:
        hours = [hour] if hour > 12 or written[0] == "0" else [hour % 12, hour % 12 + 12]
    return [time(*divmod((one * 60 + minutes) % 1440, 60)) for one in hours]


def written_readings(name: str) -> list[time]:
    """Of a choice such as "7:30 PM" or "Monday 14:00". A bare number is no time."""
    match = _WRITTEN.search(name)
    return readings(match[0]) if match and not re.search(r"[$£€]", name[: match.start()]) else []


def say_time(clock: time) -> str:
    return f"{clock.hour % 12 or 12}:{clock.minute:02} {'am' if clock.hour < 12 else 'pm'}"


def is_only_time(said: str) -> bool:
    """Not "any time after five" or "mornings", which a box for a time may well take as they are."""
    rest = re.sub(r"(?<=\d)(?=[ap])", " ", _HALF_OF_DAY.sub("", with_digits(said.lower())))
    words = {*re.findall(r"[a-z]+", rest)}
    is_span = "to" in words and re.search(r"(?<!\d)(?!(?:5|10|20|25) )\d+ to\b", rest)
    return bool(readings(said)) and words <= _CLOCK_WORDS and not is_span


def is_more_than_hour(said: str) -> bool:
    return bool(readings(said)) and not re.fullmatch(r"\d\d?", with_digits(said))
