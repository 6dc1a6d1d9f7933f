"""Works out which field each value in a sentence is for."""

import re
from collections.abc import Sequence

from earskim.assistant.english import dates, slots
from earskim.assistant.english.credentials import credentials
from earskim.assistant.english.meanings import GENERAL_NOUNS, LITTLE_WORDS, REPEATED_FIELD, meanings_of
from earskim.assistant.english.references import parse_reference
from earskim.assistant.english.requests import masked
from earskim.assistant.english.values import EMAIL, with_digits
from earskim.assistant.matching import ENOUGH, GOOD, SAME, leaders, likeness, ranked, score
from earskim.assistant.page.date_parts import date_parts
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import TOGGLES, Part
from earskim.assistant.skills.roles import ROLES, fields_for, is_time
from earskim.assistant.skills.targets import of_unit

Values = list[tuple[Part, str]]
_GAP = " ; "
_BY_ROLE = 0.94
"""Just short of a field's own name."""


def _firsts(fields: Sequence[Part]) -> list[Part]:
    """One radio button stands for its choice."""
    return [
        *{(field.family, field.form) if field.kind == "radio" else field.id: field for field in fields[::-1]}.values()
    ][::-1]


def _by_group(name: str, fields: Sequence[Part]) -> tuple[float, list[Part]]:
    """Radio buttons, a set of tick boxes and a number or a date in pieces are named by their legend."""
    grouped = [
        field
        for field in fields
        if field.group and (field.kind in TOGGLES or 0 < field.most_letters < 6 or date_parts(fields, field))
    ]
    best = max(grouped, key=lambda field: likeness(name, field.group), default=None)
    return (likeness(name, best.group), [best]) if best else (0, [])


def _named(text: str, fields: Sequence[Part]) -> tuple[float, list[Part]]:
    """How surely the words name a field, and the fields that they fit."""
    reference = parse_reference(text)
    if '"' in reference.name or reference.name.count(" ") > 6:
        return 0, []
    kind = of_unit(fields, reference.unit)
    kind = (
        [field for field in kind if field.kind == "textbox"] or kind
        if reference.unit == "field" and not reference.name
        else kind
    )
    name = max(reference.whole, reference.name, key=lambda one: max((score(one, field) for field in fields), default=0))
    found, (sureness, group) = ranked(name, fields), _by_group(name, fields)
    best_score = found[0][0] if found else 0
    if (role := reference.whole.lower()) in ROLES and max(best_score, sureness) < SAME:
        if holders := _firsts(fields_for(role, fields)):
            return _BY_ROLE, holders
        if " " in role:
            # The return date must not replace the date, nor the last name the whole name.
            return 0, []
    if sureness >= max(best_score, GOOD):
        return sureness, group
    if found:
        best = leaders(name, fields)
        # Radio buttons are named by their group, and so are the parts of a date.
        is_one = all(field.kind == "radio" for field in best) or {*best} <= {*date_parts(fields, best[0]).values()}
        return found[0][0], best[:1] if is_one else best
    if reference.unit and not reference.name and kind:
        order = reference.order
        return ENOUGH, kind if order is None else kind[order - 1 : order] if order > 0 else kind[-1:]
    return 0, []


def _takes_bare(field: Part, text: str, value: str) -> bool:
    """Whether "genre drama" gives a value, with no word between the two to say so."""
    is_own_name = text.istitle() and field.meanings & {"city", "state", "street"}
    is_fit = dates.parse_date(value) if field.is_date else field.kind in ("textbox", "select")
    return bool(is_fit and slots.can_stand_bare(value) and not is_own_name and "keywords" not in field.meanings)


def sign_in_values(fields: Sequence[Part], text: str) -> Values:
    """From "I am ada and my password is tulip"."""
    secret = next((field for field in fields if field.is_secret), None)
    before = [one for one in fields if secret and one.place < secret.place and one.form == secret.form]
    user = next((field for field in reversed(before) if field.kind == "textbox"), None)
    return [(field, value) for field, value in zip((user, secret), credentials(text), strict=True) if field and value]


def _one_value(text: str, fields: Sequence[Part], only_statements: bool) -> tuple[float, list[tuple[list[Part], str]]]:
    best: tuple[float, list[tuple[list[Part], str]]] = (0, [])
    splits = slots.statements(text) if only_statements else slots.splits(text)
    for split in [*splits, *(slots.bare_pairs(text) if only_statements else ())]:
        sureness, named = _named(split.field, fields)
        value = split.value.strip()
        if sureness <= best[0] or not (named and value):
            continue
        is_by_legend = likeness(split.field, named[0].group) >= ENOUGH
        if named[0].kind in TOGGLES and sureness != _BY_ROLE and not slots.is_on_or_off(value) and not is_by_legend:
            continue
        if split in splits or (sureness > GOOD and _takes_bare(named[0], text, value)):
            best = sureness, [(named, value)]
    if best[0] < 0.95 and (
        whole := next((split for split in slots.statements(text) if "full name" in meanings_of(split.field)), None)
    ):
        halves = [[field for field in fields if half in field.meanings][:1] for half in ("first name", "last name")]
        if all(halves) and " " in whole.value:
            return 1, list(zip(halves, whole.value.rsplit(" ", 1), strict=True))
    return best


def _kinds_named(text: str, fields: Sequence[Part]) -> set[str]:
    return {field.type for named, _ in _one_value(text, fields, True)[1] for field in named}


def stated_values(text: str, fields: Sequence[Part]) -> tuple[list[tuple[list[Part], str]], list[str]]:
    """From "city is Leeds, postcode is LS1 4AB": the values with their fields, and the words that have no field."""
    stated = slots.plain_statements(text, ROLES)
    said = {split.field: split.value for split in stated}
    if {"first name", "last name"} <= said.keys() and not _named("last name", fields)[1]:
        said = {"name": f"{said.pop('first name')} {said.pop('last name')}", **said}
    found: list[tuple[list[Part], str]] = []
    homeless: list[str] = []
    for word, value in said.items() if len(stated) > 1 else ():
        free = [field for field in fields if all([field] != taken for taken, _ in found)]
        boxes = [field for field in free if field.kind != "checkbox"]
        if (values := _one_value(f"{word} is {value}", boxes, True))[0] >= GOOD and values[1][-1][1] in value:
            found += values[1]
        elif found and found[-1][0][0].type == "multiline":
            # A message may say "the time is late", and one box may take a whole address.
            is_address = word in ("city", "postcode", "country") and "street" in found[-1][0][0].meanings
            found[-1] = found[-1][0], f"{found[-1][1]}, {value if is_address else f'{word} is {value}'}"
        else:
            homeless.append(word)
    return found, homeless


def named_values(
    text: str, fields: Sequence[Part], *, only_statements: bool = False, depth: int = 6
) -> list[tuple[list[Part], str]]:
    """From "Ann in the name box and the city to Leeds": each value, with the fields that it could be for."""
    if stated := stated_values(text, fields)[0]:
        return stated
    text = slots.with_details_named(text) if only_statements and "multiline" not in _kinds_named(text, fields) else text
    for first, rest in slots.joints(text)[:depth]:
        _, found = _one_value(first, fields, only_statements)
        if found and "multiline" not in {field.type for field in found[0][0] if '"' not in first}:
            is_counted = re.search(r"\d(?:st|nd|rd|th)\b", with_digits(rest))
            others = [field for field in fields if is_counted or [field] != found[0][0]]
            if more := named_values(rest, others, only_statements=only_statements, depth=depth - 1):
                return found + more
    return _one_value(text, fields, only_statements)[1]


class _Sentence:
    """Values are cut out of it one kind at a time, the surest first."""

    def __init__(self, page: Page, fields: Sequence[Part], text: str) -> None:
        self.page, self.free, self.text = (
            page,
            [field for field in fields if not REPEATED_FIELD.search(field.name)],
            text,
        )
        self.values: Values = []

    def field(self, *meanings: str) -> Part | None:
        usable = [field for field in self.free if field.kind not in TOGGLES and not field.is_date]
        return next((field for meaning in meanings for field in usable if meaning in field.meanings), None)

    def give(self, field: Part, value: str, start: int = 0, end: int = 0) -> None:
        self.values.append((field, value))
        self.free.remove(field)
        if end:
            self.text = f"{self.text[:start]}{_GAP}{self.text[end:]}"

    def take_dictation(self) -> None:
        if (field := self.field("message")) and (match := slots.DICTATION.search(masked(self.text))):
            self.give(field, self.text[match.end() :], match.start(), len(self.text))

    def take_choices(self) -> None:
        choices = [
            (name, field) for field in self.free for name in ([field.name] if field.kind in TOGGLES else field.options)
        ]
        for name, field in sorted(choices, key=lambda choice: -len(choice[0])):
            words = re.findall(r"[^\W\d]+", name)
            is_own = (
                sum(other == name for other, _ in choices) == 1
                and name not in dates.MONTHS
                and not re.search(r"\d", name)
            )
            pattern = r"\b" + r"\W*".join(words) + r"\b"
            if (
                len("".join(words)) > 3
                and is_own
                and field in self.free
                and (match := re.search(pattern, masked(self.text), re.I))
            ):
                before = slots.BEFORE_CHOICE.search(self.text[: match.start()])
                after = slots.AFTER_CHOICE.match(self.text[match.end() :])
                is_refused = bool(before and before["no"])
                if not is_refused or field.kind == "checkbox":
                    self.give(
                        field,
                        "no" if is_refused else "yes" if field.kind == "checkbox" else name,
                        before.start() if before else match.start(),
                        match.end() + (after.end() if after else 0),
                    )
        self.text = slots.TRIP_KIND.sub("", self.text)

    def take_dates(self) -> None:
        fields = [field for field in self.free if field.is_date]
        text = with_digits(self.text)
        found = dates.find_dates(masked(text), day_first=self.page.writes_day_first) if fields else []
        if not found:
            return
        self.text = text
        is_end = len(found) == 1 and len(fields) > 1 and slots.ENDS_STAY.search(text[: found[0].start])
        for field, one in reversed(list(zip(fields[1:] if is_end else fields, found, strict=False))):
            before = slots.BEFORE_DATE.search(self.text[: one.start])
            self.give(field, dates.say_date(one.day), before.start() if before else one.start, one.end)
        if len(found) == 1 < len(fields) and not is_end and (stay := dates.STAY.search(self.text)):
            self.give(fields[1], dates.say_date(found[0].day + dates.days_in(stay[1], stay[2])), *stay.span())

    def take_time(self) -> None:
        field = next((one for one in self.free if is_time(one)), None)
        if field and (match := slots.TIME.search(masked(text := with_digits(self.text)))):
            self.text = text
            self.give(field, match[1], *match.span())

    def take_counts(self) -> None:
        text = with_digits(self.text)
        for match in reversed(list(slots.COUNT.finditer(masked(text)))):
            counters = [
                field
                for field in self.free
                if field.type == "number"
                or field.meanings & {"people", "quantity"}
                or any(map(str.isdigit, field.options))
            ]
            if field := next(iter(leaders(match[2], counters)), None) if match[2] else self.field("people", "quantity"):
                self.text = text
                self.give(field, match[1] or match[3], *match.span())
                text = self.text

    def _cues(self) -> list[tuple[int, int, Part]]:
        """Where a field's name or a preposition for it stands."""
        words = list(re.finditer(r"[^\s,;:]+", masked(self.text)))
        usable = [field for field in self.free if field.kind not in TOGGLES]
        cues: list[tuple[int, int, Part]] = []
        place = 0
        while place < len(words):
            for size in (3, 2, 1):
                run = words[place : place + size]
                start, end = run[0].start(), run[-1].end()
                phrase = self.text[start:end]
                if phrase.lower() in slots.PREPOSITIONS and (phrase.islower() or start == 0):
                    is_verb_next = slots.NOT_A_PLACE.match(self.text[end:].lstrip())
                    is_idle = phrase.lower() == "for" and not (cues and "origin" in cues[-1][2].meanings)
                    field = None if is_verb_next or is_idle else self.field(*slots.PREPOSITIONS[phrase.lower()])
                else:
                    is_name = phrase.islower() or start == 0 or self.text[end : end + 1] == ":"
                    is_plain = not {run[0][0].lower(), run[-1][0].lower()} & LITTLE_WORDS and re.fullmatch(
                        r"[A-Za-z -]+", phrase
                    )
                    is_general = GENERAL_NOUNS.fullmatch(phrase) and not meanings_of(phrase)
                    field = (
                        next(iter(leaders(phrase, usable, 0.63 if size == 1 else 0.85)), None)
                        if is_name and is_plain and not is_general
                        else None
                    )
                if field and len(run) == size:
                    cues.append((start, end, field))
                    place += size - 1
                    break
            place += 1
        return cues

    def take_cued(self) -> None:
        kept: list[tuple[int, int, Part]] = []
        cues = self._cues()
        for (start, end, field), limit in zip(cues, [*(cue[0] for cue in cues[1:]), len(self.text)], strict=False):
            is_empty = not slots.trimmed(self.text[end:limit].split(";")[0])
            follows_own = bool(kept) and kept[-1][2] is field and not slots.trimmed(self.text[kept[-1][1] : start])
            if follows_own:
                kept[-1] = (kept[-1][0], end, field)
            elif all(field is not other for *_, other in kept) and (
                not is_empty or (limit, field) in [(cue[0], cue[2]) for cue in cues]
            ):
                kept.append((start, end, field))
        limit = len(self.text)
        for start, end, field in reversed(kept):
            value = self.text[end:limit].split(";")[0]
            if slots.trimmed(value):
                self.give(field, slots.trimmed(value, keeps_start="subject" in field.meanings), start, end + len(value))
                limit = start

    def take_shaped(self) -> None:
        for pattern, meanings in ((EMAIL, ("recipient", "email")), (slots.YEAR, ("year",))):
            # A year alone will do for a "release date".
            field = self.field(*meanings) or next((one for one in self.free if one.meanings & {*meanings}), None)
            if field and (match := pattern.search(masked(self.text))):
                before = slots.BEFORE_SHAPED.search(self.text[: match.start()])
                self.give(field, match[0], before.start() if before else match.start(), match.end())

    def take_rest(self) -> None:
        rest = next(filter(None, (slots.trimmed(GENERAL_NOUNS.sub("", piece)) for piece in self.text.split(";"))), "")
        has_destination = any("destination" in field.meanings for field, _ in self.values)
        field = self.field("keywords", "kind", "course", *["origin"] * has_destination, "place", "recipient")
        typed = [one for one in self.free if one.kind == "textbox" and not one.is_date]
        is_open = len(typed) == 1 and (not typed[0].meanings or typed[0].name.lower() in ("title", "name"))
        if rest and (field := field or (typed[0] if is_open else None)):
            self.give(field, " ".join(rest.split()))


def sentence_values(page: Page, fields: Sequence[Part], text: str, *, with_rest: bool = True) -> Values:
    """From "two adults from Leeds to Rome on May 5th", in the order of the fields."""
    sentence = _Sentence(page, fields, text)
    sentence.take_dictation()
    sentence.text = slots.with_maker_named(sentence.text)
    sentence.take_choices()
    sentence.take_dates()
    sentence.take_time()
    sentence.take_counts()
    sentence.take_shaped()
    sentence.take_cued()
    if with_rest:
        sentence.take_rest()
    return sorted(sentence.values, key=lambda pair: pair[0].place)
