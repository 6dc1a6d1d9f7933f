"""Takes the values for a search out of a sentence that does not name their fields."""

import re
from collections.abc import Sequence

from earskim.assistant.english import dates, slots
from earskim.assistant.english.meanings import GENERAL_NOUNS, LITTLE_WORDS, REPEATED_FIELD, meanings_of
from earskim.assistant.english.requests import masked
from earskim.assistant.english.values import EMAIL, with_digits
from earskim.assistant.matching import leaders
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import TOGGLES, Part
from earskim.assistant.skills.roles import is_time
from earskim.assistant.skills.spreading import Values

_GAP = " ; "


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
    if sentence.field("people"):
        sentence.text = slots.with_party_counted(sentence.text)
    sentence.take_choices()
    sentence.take_dates()
    sentence.take_time()
    sentence.take_counts()
    sentence.take_shaped()
    sentence.take_cued()
    if with_rest:
        sentence.take_rest()
    return sorted(sentence.values, key=lambda pair: pair[0].place)
