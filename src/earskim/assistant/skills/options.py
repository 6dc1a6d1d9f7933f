"""Which of a list's choices some words mean."""

import re

from earskim.assistant import hands
from earskim.assistant.english import amounts, answers, dates, details, times, values
from earskim.assistant.english.meanings import terms_of
from earskim.assistant.english.measures import price
from earskim.assistant.english.references import listed, parse_reference
from earskim.assistant.english.short_names import as_written, country_name, other_names
from earskim.assistant.english.slots import trimmed
from earskim.assistant.english.superlatives import take_comparative, take_superlative
from earskim.assistant.matching import SAME, closest, likeness, mentioned, share_found, word_likeness
from earskim.assistant.page.wording import in_a_row
from earskim.assistant.skills.targets import ask_which
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_HOURS = {"morning": range(12), "afternoon": range(12, 18), "evening": range(17, 24)}


def _by_time(said: str, names: list[str]) -> list[int] | None:
    """Nothing unless both are times. 9:00 is then no near miss for 9:30, as it is by its words."""
    offered = [times.written_readings(name) for name in names]
    if sum(map(bool, offered)) * 2 <= sum(map(bool, names)) or parse_reference(said).order:
        return None
    if not (heard := times.readings(dates.without_dates(said))):
        return None
    places = [place for place, clocks in enumerate(offered) if {*clocks} & {*heard}]
    has_days = dates.parse_date(said) and any(map(dates.parse_date, names))
    return [place for place in places if not has_days or place in _by_day(said, names)]


def _by_half_of_day(said: str, names: list[str]) -> list[int]:
    match = re.fullmatch(r"(?i)(?:in )?(?:the )?(morning|afternoon|evening)(?: one| slot)?(?: please)?\W*", said)
    hours = _HOURS[match[1].lower()] if match else ()
    clocks = [times.written_readings(name) for name in names]
    return [place for place, found in enumerate(clocks) if len(found) == 1 and found[0].hour in hours]


def _by_day(said: str, names: list[str]) -> list[int]:
    """A weekday alone is any such day that is offered."""
    day = dates.parse_date(said)
    same = [place for place, name in enumerate(names) if day and dates.parse_date(name) == day]
    if not day or same or not re.match(rf"(?i)(?:on |this )?{day:%A}(?: at |$)", said):
        return same
    return [place for place, name in enumerate(names) if re.search(rf"(?i)\b{day:%a}(?:[a-z]*day)?\b", name)]


def _by_other_name(said: str, names: list[str]) -> list[int]:
    if answers.is_nothing(said) or said.lower() == "neither":
        return [place for place, name in enumerate(names) if re.match(r"(?i)(?:none|no|neither|0)\b", name)]
    others = {name.lower() for name in other_names(said)}
    return [place for place, name in enumerate(names) if name.lower().rstrip(".") in others]


def by_price(said: str, names: list[str]) -> list[int]:
    """Of "whichever is cheapest"."""
    by = take_superlative(said)[0] or take_comparative(said)[0]
    prices = [0 if re.search(r"(?i)\bfree\b", name) else price(name) for name in names]
    known = [one for one in prices if one is not None]
    if not by or by.quantity != "price" or len(known) < max(2, sum(map(bool, names))):
        return []
    return [place for place, one in enumerate(prices) if one == (max if by.wants_most else min)(known)]


def _by_number(said: str, names: list[str]) -> list[int]:
    if (number := amounts.only_number(said)) is None:
        return []
    # "Room 4" is not "Table 4".
    names = [
        name
        if amounts.is_only_amount(said) or share_found(name, said) >= 0.5 or not re.search("[a-z]{3}", name)
        else ""
        for name in names
    ]
    ranges = [place for place, name in enumerate(names) if amounts.is_in_range(float(number), name)]
    firsts = [re.search(r"(\d+(?:\.\d+)?)\b", values.with_digits(name.replace(",", ""))) for name in names]
    return ranges or [place for place, first in enumerate(firsts) if first and float(first[1]) == float(number)]


def matching_choices(said: str, names: list[str]) -> list[int]:
    """The places of those that fit best. An empty name cannot be chosen."""
    said = values.unquoted(said) or said
    # A sign may be all that tells two choices apart, and matching by words does not see it.
    for exact in (said, said.lower(), as_written(said).lower(), re.sub("^an? ", "1 ", said.lower())):
        if places := [place for place, name in enumerate(names) if name and exact in (name, name.lower())]:
            return places
    if (on_time := _by_half_of_day(said, names) or _by_time(said, names)) is not None:
        return on_time
    reference, plain = parse_reference(said), trimmed(values.without_lead_in(said))
    real = [place for place, name in enumerate(names) if name]
    is_named = any(likeness(said, name) >= SAME for name in names)
    if not is_named and (places := by_price(said, names)):
        return places
    # A choice often goes on with its price or a note.
    starts = [place for place in real if likeness(said, re.split(r", | [-–(]", names[place])[0]) >= SAME]
    if not is_named and (places := starts or _by_other_name(plain, names) or _by_day(said, names)):
        return places
    for attempt in (said, country_name(plain), plain, reference.name, as_written(plain)):
        # "Not satisfied" is near to "Satisfied" only in its letters.
        if places := [place for place in closest(attempt, names) if not details.is_opposite(said, names[place])]:
            return places
    if not reference.order and (places := _by_number(said, names)):
        return places
    if reference.order and not reference.name and reference.order <= len(real):
        return [real[reference.order - (reference.order > 0)]]
    fitting = [place for place in real if not details.is_opposite(said, names[place])]
    return [place for place in fitting if share_found(names[place], said) == 1] or [
        place
        for place in real
        if "".join(word[0] for word in names[place].split()).lower() == re.sub("[. ]", "", said.lower())
    ]


def _is_near_miss(said: str, name: str) -> bool:
    """Iceland may be a mishearing of Ireland, or the list may lack Ireland. So too for second class and first."""
    heard, written = {*terms_of(said)}, {*terms_of(name)}
    is_respelt = any(word_likeness(one, other) for one in heard - written for other in written - heard)
    asked, offered = parse_reference(said), parse_reference(name)
    return is_respelt or bool(asked.name and asked.order and offered.order and asked.order != offered.order)


def pick(title: str, said: str, names: list[str]) -> Flow[int]:
    if not (places := matching_choices(said, names)):
        raise Trouble(f"That is not a choice for {title.rstrip('?')}. It has {in_a_row([*filter(None, names)])}.")
    if len({names[place] for place in places}) > 1:
        return places[(yield from ask_which([names[place] for place in places]))]
    if _is_near_miss(said, name := names[places[0]]) and not (yield from hands.agrees(f"Did you mean {name}?")):
        raise Trouble(f"All right. It has {in_a_row([*filter(None, names)])}.")
    return places[0]


def pick_several(title: str, said: str, names: list[str]) -> Flow[list[int]]:
    """A name may have a comma or an "and" of its own, and speech may have none between the names."""
    places: list[int] = []
    rest = listed(said)
    while rest:
        runs = (" and ".join(rest[:size]) for size in range(min(len(rest), 4), 1, -1))
        run = next((run for run in runs if any(likeness(run, name) >= SAME for name in names)), rest[0])
        whole = mentioned(run, names)
        places += whole if len(whole) > 1 else [(yield from pick(title, run, names))]
        del rest[: len(listed(run))]
    return places
