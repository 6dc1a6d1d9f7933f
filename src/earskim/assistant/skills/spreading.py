"""One value for several fields: a whole date, time, number, address or name, where the page has a box for each part."""

import re

from earskim.assistant.english import dates, details, spelling, times, values
from earskim.assistant.english.short_names import country_name, other_names
from earskim.assistant.page import groups
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.skills.typing_in import check_year, clock_for
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

Values = list[tuple[Part, str]]


def _as_offered(field: Part, role: str, number: int) -> str:
    """A month may be offered by its name, and a year by its last two digits."""
    forms = [str(number), f"{number % 100:02}"]
    if role == "month":
        forms += [one for one in field.options if dates.MONTHS[number - 1][:3].lower() in one.lower()]
    hints = f"{field.name} {field.placeholder}"
    is_padded = field.most_letters == 2 if role == "year" else role == "minute"
    is_padded |= bool(re.search(r"(?i)\b(?:yy|mm|dd|hh)\b", hints))
    return next((one for one in forms if one in field.options), forms[is_padded])


def _over_parts(page: Page, field: Part, parts: dict[str, Part], said: str) -> Flow[Values]:
    numbers: dict[str, int] = {}
    half: Values = []
    if "hour" in parts:
        if field is parts["hour"] and times.is_more_than_hour(said):
            clock = yield from clock_for(said)
            half = [(parts["half"], f"{clock:%p}")] if "half" in parts else []
            numbers = {"hour": (clock.hour % 12 or 12) if half else clock.hour, "minute": clock.minute}
    elif "day" not in parts:
        if month := dates.month_and_year(said) if field is parts["month"] else None:
            numbers = {"month": month.month, "year": month.year}
    elif dates.has_month(said):
        if day := dates.parse_date(said, day_first=parts["day"].place < parts["month"].place):
            check_year(f"{groups.title(page, field)} {field.hint}", said)
            numbers = {"day": day.day, "month": day.month, "year": day.year}
        elif re.search(r"\d", values.with_digits(said)):
            raise Trouble("I did not get that date. Say it like July 23rd 1980.")
        elif field is parts["month"] and not field.options and said.title() in dates.MONTHS:
            numbers = {"month": dates.MONTHS.index(said.title()) + 1}
    found = [(one, _as_offered(one, role, numbers[role])) for role, one in parts.items() if role in numbers]
    return found + half or [(field, said)]


def _over_pieces(title: str, field: Part, boxes: list[Part], said: str) -> Values:
    code = re.sub(r"[\W_]", "", values.code_value(said) or said)
    sizes = [box.most_letters for box in boxes]
    if len(code) == field.most_letters:
        return [(field, code)]
    if len(code) != sum(sizes):
        raise Trouble(f"{title.rstrip('?')} takes {sum(sizes)} characters, and I heard {len(code)}.")
    return [(box, code[sum(sizes[:place]) :][: sizes[place]]) for place, box in enumerate(boxes)]


def spread(page: Page, field: Part, said: str) -> Flow[Values]:
    form = page.form_of(field)
    if not form or values.unquoted(said) is not None:
        return [(field, said)]

    def field_for(meaning: str) -> Part | None:
        """The nearest from this field on, since a form may ask for two addresses."""
        found = [one for one in form.fields if meaning in one.meanings and "email" not in one.meanings]
        return next((one for one in found if one.place >= field.place), found[-1] if found else None)

    if parts := groups.named_parts(page, field):
        return (yield from _over_parts(page, field, parts, said))
    if boxes := groups.pieces(page, field):
        return _over_pieces(groups.title(page, field), field, boxes, said)
    if field is field_for("street"):
        address = details.address_parts(details.detail_in(said, field.meanings) or said)
        homes = [(home, value) for meaning, value in address.items() if (home := field_for(meaning))]
        return sorted(homes, key=lambda pair: pair[0].place) if len(homes) == len(address) else [(field, said)]
    town, _, region = said.strip(" .").partition(", ")
    if "city" in field.meanings and region and not field.suggests:
        home = field_for("state" if country_name(region) == region else "country")
        is_known = other_names(region) or country_name(region) != region
        if is_known and form.is_personal:
            return [(field, town), *([(home, region)] if home and home is not field else [])]
    firsts = [one for one in form.fields if "first name" in one.meanings and one.place < field.place and one.value]
    if "last name" in field.meanings and firsts:
        first = firsts[-1]
        given, surname = first.value.lower(), spelling.plain_value(said).lower()
        if given.endswith(f" {surname}"):
            return [(first, first.value[: -len(surname) - 1]), (field, said)]
        return [(field, said[len(given) + 1 :] if surname.startswith(f"{given} ") else said)]
    return [(field, said)]
