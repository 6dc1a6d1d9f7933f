"""Finds what the user means: by name, meaning, order or "that one". It asks when two are close."""

import re
from collections.abc import Sequence

from earskim.assistant.english.answers import is_no
from earskim.assistant.english.kindred import says_in_other_words, without_denials
from earskim.assistant.english.meanings import GENERAL_NOUNS, hint_words, is_filler, meanings_of, terms_of
from earskim.assistant.english.orders import OPTION_NAMES
from earskim.assistant.english.references import (
    Reference,
    owner_splits,
    parse_reference,
    partial_name,
    without_purpose,
)
from earskim.assistant.english.requests import Verb, polite_core
from earskim.assistant.english.slots import trimmed
from earskim.assistant.english.superlatives import Superlative, take_day_part, take_limit
from earskim.assistant.english.values import with_digits
from earskim.assistant.matching import ENOUGH, GOOD, SAME, closest, leaders, mentioned, ranked, share_found
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import MARGINS, Part
from earskim.assistant.page.results import Result
from earskim.assistant.page.wording import described, sentences, shortened
from earskim.assistant.session import Session
from earskim.assistant.skills.guessing import guess, lacks_words
from earskim.assistant.skills.paging import result_by_number
from earskim.assistant.skills.rows import (
    missing_words,
    open_menu,
    opener_of,
    rows_named,
    setting_of,
    words_in,
)
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Ask, Flow, Turn
from earskim.plurals import counted

_MOST_CHOICES = 6
_KINDS = {
    "field": ("textbox", "select", "combobox", "checkbox", "radio", "slider"),
    "select": ("select", "combobox"),
    "slider": ("slider", "textbox"),
    "option": ("option", "radio", "checkbox"),
}


def of_unit(parts: Sequence[Part], unit: str | None) -> list[Part]:
    if unit == "heading":
        return [
            part
            for place, part in enumerate(parts)
            if part.level and not (place and parts[place - 1].level and parts[place - 1].line == part.line)
        ]
    if unit == "textarea":
        return [part for part in parts if part.type == "multiline"] or of_unit(parts, "field")
    kinds = _KINDS.get(unit or "", (unit,))
    return [part for part in parts if unit is None or part.kind in kinds]


def _has_all(text: str, said: str) -> bool:
    """Of "the one with the balcony"."""
    words = re.sub(r"(?i)^(?:the )?one (?:with|that has) ", "", said)
    return words != said and bool(missing_words(words, "")) and not missing_words(words, without_denials(text))


def ask_which(names: Sequence[str]) -> Flow[int]:
    """The place of the one that the user picks."""

    def picked(turn: Turn) -> int | None:
        step = turn.steps[0]
        said = step.rest if step.verb in (Verb.CLICK, Verb.SELECT) else polite_core(turn.text)
        reference, digits = parse_reference(said), with_digits(said)
        order = int(digits) if digits.isdecimal() and len(digits) < 3 else None if reference.name else reference.order
        if order is not None:
            return (order - 1 if order > 0 else len(names) - 1) if 0 != order <= len(names) else None
        places = closest(trimmed(reference.name or said), list(names))
        places = places or [place for place, name in enumerate(names) if _has_all(name, step.rest or said)]
        return places[0] if len(places) == 1 else None

    choices = [f"{number}: {name}" for number, name in enumerate(names[:_MOST_CHOICES], 1)]
    more = f"And {len(names) - _MOST_CHOICES} more" if len(names) > _MOST_CHOICES else ""
    turn = yield Ask(
        sentences(["Which one?", *choices, more]),
        lambda turn: picked(turn) is not None or is_no(turn.text) or turn.intent in ("no", "skip"),
        "More than one fits. Say its number or its name, or say neither.",
    )
    if (place := picked(turn)) is None:
        raise Trouble("All right, none of them.")
    return place


def pick_row(rows: Sequence[Result]) -> Flow[Result]:
    return rows[0 if len(rows) == 1 else (yield from ask_which([shortened(row.text, 80) for row in rows]))]


def settle(session: Session, parts: Sequence[Part]) -> Flow[Part]:
    """One of several that fit equally well."""
    page, result, form = session.page, session.result, session.page.form_of(session.cursor)
    for preferred in (
        lambda part: part.region.endswith("dialog"),
        lambda part: not part.is_disabled,
        lambda part: bool(result and part in result),
        lambda part: bool(form and part is form.button),
        lambda part: part.region not in MARGINS,
    ):
        parts = [part for part in parts if preferred(part)] or parts
    choices: dict[object, tuple[Part, str]] = {}
    for part in parts:
        setting = setting_of(page, part) if sum(other.name == part.name for other in parts) > 1 else ""
        is_alike = not part.is_field and not page.result_of(part)
        key = part.address if part.leads_away else (part.name, setting) if is_alike else part.id
        choices.setdefault(key, (part, f"{described(part)}{f', for {setting}' if setting else ''}"))
    found = list(choices.values())
    return found[0 if len(found) == 1 else (yield from ask_which([name for _, name in found]))][0]


def results_named(page: Page, name: str) -> list[Result]:
    """All of them, if the name says only what kind of thing they are."""
    if having := [result for result in page.results if _has_all(result.text, name)]:
        return having
    if not (name := trimmed(GENERAL_NOUNS.sub("", name))):
        return page.results
    if heads := leaders(name, [result.head for result in page.results], GOOD):
        return [result for result in page.results if result.head in heads]
    shares = [share_found(name, result.text) for result in page.results]
    is_within, rest = take_limit(name)
    is_within, rest = (is_within, rest) if is_within else take_day_part(name, [result.text for result in page.results])
    if (best := max(shares, default=0)) > ENOUGH and (best == 1 or not is_within):
        return [result for result, share in zip(page.results, shares, strict=True) if share == best]
    if is_within:
        others = "" if is_filler(GENERAL_NOUNS.sub("", rest), but_for="costs priced") else rest
        return [result for result in results_named(page, others) if is_within(result.text)]
    return [result for result in page.results if says_in_other_words(result.text, name)]


def _singled_out(page: Page, name: str) -> list[Result]:
    """Those that have a word which the others lack, as one has for "that Acme junk"."""
    texts = [{*terms_of(words_in(result))} for result in page.results]
    telling = {term for term in terms_of(" ".join(missing_words(name, ""))) if not all(term in own for own in texts)}
    counts = [len(telling & own) for own in texts]
    return [result for result, count in zip(page.results, counts, strict=True) if count == max(counts) > 0]


def best_of(results: Sequence[Result], by: Superlative) -> Result:
    measure = by.measure_for([result.text for result in results])
    if not (measured := [(value, result) for result in results if (value := measure(result.text)) is not None]):
        raise Trouble(f"The results do not give a {by.quantity}. Say read the results to hear them.")
    return (max if by.wants_most else min)(measured, key=lambda pair: pair[0])[1]


def find_result(session: Session, reference: Reference) -> Flow[Result]:
    page = session.page
    if not page.results:
        raise Trouble("There is no list of results on this page. Say what to search for, or go back.")
    if reference.name.lower() == "other" and (others := [one for one in page.results if one is not session.result]):
        return (yield from pick_row(others))
    named = results_named(page, reference.name)
    if not named and (reference.is_pointing or reference.superlative):
        named = _singled_out(page, reference.name)
    is_any = len(named) in (0, len(page.results))
    if superlative := reference.superlative:
        return best_of(named or page.results, superlative)
    if order := reference.order:
        if order > 0 and is_any:
            return (yield from result_by_number(session, order))
        if order > len(named := named or page.results):
            raise Trouble(f"I can find only {counted(len(named), 'result')} like that.")
        return named[order - (order > 0)]
    # "That speaker" may be the one at the cursor, but "that mail from Ann" is not if it lacks her name.
    is_vague = reference.is_pointing and not re.search(r"\b(?:[A-Z]|(?:from|by|about) \w)", reference.name)
    if session.result and (
        reference.is_bare or (is_vague and is_any) or (reference.is_pointing and session.result in named)
    ):
        return session.result
    if not named and not is_vague:
        raise Trouble("None of the results has that name. Say read the results, or search for it.")
    return (yield from pick_row(named or page.results))


def is_about_results(page: Page, reference: Reference) -> bool:
    if not page.results or reference.unit not in (None, "result"):
        return False
    is_pointed = (reference.is_pointing and reference.name) or reference.whole.lower() == "other one"
    return bool(reference.unit or reference.superlative or reference.order or is_pointed)


def _plain_part(row: Result) -> Part:
    """What stands for a row that leads nowhere."""
    return next((part for part in (row.head, *row.parts) if part.kind in ("text", "checkbox")), row.head)


def _owned(session: Session, text: str, among: Sequence[Part]) -> Flow[Part | None]:
    """Such as "the delete button for Ann"."""
    page = session.page
    for own, owner in owner_splits(text):
        control, whose = parse_reference(own), parse_reference(owner)
        parts = of_unit(among, control.unit)
        parts = [part for _, part in ranked(control.name, parts)] if control.name else parts
        named = results_named(page, whose.name)
        # The page may have a control of that name for itself, and the row its own in a menu.
        is_hidden = control.name and len(named) == 1 and not any(map(page.result_of, parts))
        is_hidden = is_hidden and not ranked(text, among, GOOD)
        if is_hidden and (shown := (yield from open_menu(session, named[0]))):
            if fitting := leaders(control.name, shown):
                return (yield from settle(session, fitting))
            raise Trouble("Its menu has nothing by that name. Say list the buttons.")
        if not parts:
            continue
        if any(map(page.result_of, parts)) and (
            is_about_results(page, whose) or whose.is_bare or results_named(page, whose.name)
        ):
            result = yield from find_result(session, whose)
            inside = [part for part in result.parts if part.is_control]
            fitting = leaders(control.name, inside) if control.name else of_unit(inside, control.unit)
        else:
            name = trimmed(GENERAL_NOUNS.sub("", whose.name))
            rows = rows_named(page, name)
            fitting = [part for part in parts if any(part in row for row in rows)] or [
                part for part in parts if share_found(name, " ".join(one.name for one in page.around(part))) > GOOD
            ]
        if fitting:
            return (yield from settle(session, fitting))
    return None


def find(session: Session, text: str, among: Sequence[Part]) -> Flow[Part]:
    page, reference, cursor = session.page, parse_reference(text), session.cursor
    if not reference.is_pointing and (same := leaders(reference.whole, among, SAME)):
        return (yield from settle(session, same))
    # The user may call a link a button.
    kind = of_unit(among, reference.unit)
    if reference.unit == "heading" and not kind:
        kind = [part for part in among if part.is_open is not None]
    if (
        reference.name
        and not (
            reference.order
            or (
                is_about_results(page, reference)
                and (reference.superlative or (reference.is_pointing and session.result))
            )
        )
        and (same := leaders(reference.name, kind, SAME) or leaders(reference.name, among, SAME))
    ):
        return (yield from settle(session, same))
    listed = [page.by_id[number] for number in session.visit.listed if number in page.by_id]
    if (pattern := partial_name(text)) and (alike := [part for part in listed or kind if pattern.search(part.name)]):
        return (yield from settle(session, alike))
    if (plain := without_purpose(text)) != text and not ranked(reference.name, among, GOOD):
        return (yield from find(session, plain, among))
    if having := [row for row in page.results if _has_all(row.text, reference.name) and opener_of(row) in among]:
        row = yield from pick_row(having)
        return opener_of(row) or row.head
    if owned := (yield from _owned(session, reference.whole, among)):
        return owned
    if (
        not (listed and reference.unit is None)
        and is_about_results(page, reference)
        and not (reference.order and leaders(reference.name, among, SAME))
    ):
        result = yield from find_result(session, reference)
        return opener_of(result) or _plain_part(result)
    if reference.is_bare or (reference.is_pointing and cursor):
        if cursor and (cursor in kind or (reference.unit is None and reference.is_pointing)):
            return cursor
        if reference.unit is None or not kind:
            raise Trouble("I do not know which one you mean. Say its name, or move to it first.")
        return (yield from settle(session, kind))
    fitting = (leaders(reference.name, kind) or leaders(reference.name, among)) if reference.name else kind
    if order := reference.order:
        if not reference.name:
            fitting = (
                [part for part in listed if part in kind]
                or [part for part in kind if part.region not in MARGINS]
                or kind
            )
            fitting = listed if listed and reference.unit == "option" else fitting
        if not fitting or order > len(fitting):
            raise Trouble(f"I can find {len(fitting) or 'none'} of those. Say list the links, buttons or fields.")
        return fitting[order - (order > 0)]
    fitting = fitting or leaders(reference.whole, among)
    # "Size 8" is the button "UK 8".
    is_option = OPTION_NAMES.search(reference.name) and not ranked(reference.name, fitting, GOOD)
    if is_option and (options := leaders(OPTION_NAMES.sub("", reference.name).strip(), kind, GOOD)):
        return (yield from settle(session, options))
    # "The wifi issue" is that row, and not the link "Your issues".
    is_weak = not ranked(reference.name, fitting, GOOD) and not ranked(reference.whole, fitting, GOOD)
    rows = rows_named(page, reference.name) if is_weak and reference.unit in (None, "link", "result") else []
    if rows := [
        row for row in rows if opener_of(row) in among and (page.result_of(row.head) or row.opener is row.head)
    ]:
        row = yield from pick_row(rows)
        return row.opener or row.head
    if fitting and not (is_weak and lacks_words(page, reference.name, fitting)):
        return (yield from settle(session, fitting))
    if len(named := results_named(page, reference.name)) == 1 and (opener := opener_of(named[0])) and opener in among:
        if take_limit(reference.name)[0] or not missing_words(reference.name, words_in(named[0]), GOOD):
            return opener
        fitting = [opener]
    if labelled := [
        part for part in kind if part.place and leaders(reference.name, [page.parts[part.place - 1]], SAME)
    ]:
        return (yield from settle(session, labelled))
    if reference.unit and len(kind) == 1 and not kind[0].name:
        return kind[0]
    within = [among[place] for place in mentioned(reference.whole, [part.name for part in among])]
    if within and is_filler(reference.whole, but_for=within[0].name):
        return (yield from settle(session, within))
    # A link that shows an address or a number is known to its author by what it is.
    facts = meanings_of(reference.name) & {"phone", "email", "street"}
    if called := [part for part in kind if any(meanings_of(word) & facts for word in hint_words(part.hint).split())]:
        return (yield from settle(session, called))
    return (yield from guess(session, reference, kind or among, next(iter(within or fitting), None)))
