"""Fields in the shapes that Word and forms give, which the stand-in's documents do not have."""

from types import SimpleNamespace

import pytest

from earskim.nvda.logic.fields import same_place, take_apart
from earskim.nvda.logic.paragraph import Paragraph
from earskim.nvda.logic.structure import Kind, runs_on
from tests.nvda.stand_in_text import WORD_PAGE

LONG = "The ferry will not sail on Monday or on any other day this week"


class FormatField(dict):
    pass


def formatted(text, **format):
    return [("formatChange", FormatField({name.replace("_", "-"): value for name, value in format.items()})), text]


def paragraph(*items):
    text, pieces = take_apart(items)
    return Paragraph([SimpleNamespace(text=text, pieces=pieces)])


def test_words_headings_and_links_are_found_in_the_format():
    assert paragraph(*formatted(LONG, heading_level=2)).kind is Kind.HEADING
    linked = paragraph(*formatted(f"{LONG}, see "), *formatted("this", link=True), *formatted("."))
    assert [linked.text[start:end] for start, end, _ in linked.block().marks] == ["this"]


def test_a_tracked_deletion_in_word_is_struck_out():
    changed = paragraph(*formatted(f"{LONG} or "), *formatted("next", revision_deletion=True), *formatted("."))
    assert [(changed.text[start:end], kind) for start, end, kind in changed.block().marks] == [("next", "deleted")]


def test_a_web_pages_edit_field_stays_whole_but_not_the_one_that_is_a_page_in_word():
    in_form = WORD_PAGE | {"controlIdentifier_ID": "7"}
    kinds = [paragraph(("controlStart", each), f"{LONG}.", ("controlEnd", each)).kind for each in (in_form, WORD_PAGE)]
    assert kinds == [Kind.CONTROLS, Kind.PROSE]


def test_a_list_items_number_is_said_once_even_if_its_first_word_is_dropped():
    item = paragraph(
        *formatted("The ", line_prefix="3."), *formatted("ferry waits. "), *formatted(f"{LONG}.", line_prefix="3.")
    )
    first, second = item.sentence_at(0), item.sentence_at(20)
    [(_, format), text] = item.utterance(0, [(4, first[1])], marks_words=False).items
    assert (format["line-prefix"], type(format), text) == ("3.", FormatField, "ferry waits. ")
    [(_, format), text] = item.utterance(second[0], [second], marks_words=False).items
    assert (format["line-prefix"], text) == (None, f"{LONG}.")


def test_a_control_with_no_text_is_named_with_one_sentence_only():
    box = {"role": SimpleNamespace(name="CHECKBOX")}
    form = paragraph("The ferry waits. ", ("controlStart", box), ("controlEnd", None), "Tell me when it sails.")
    said = [form.utterance(at, [form.sentence_at(at)], marks_words=False).items for at in (0, 17)]
    assert [("controlStart", box) in items for items in said] == [False, True]


def test_a_word_broken_by_a_line_end_stays_whole():
    broken = paragraph(f"{LONG}, and tickets are non-\r\nrefundable.")
    assert [broken.text[start:end] for start, end, _ in broken.block().marks] == ["non-\r\nrefundable"]


@pytest.mark.parametrize(
    ("line", "following", "expected"),
    [
        (LONG, "Because of wind.", True),
        (f"{LONG}, said Dr.", "Jones.", True),
        ("It is not", "> allowed.", True),
        (f"{LONG}.", "Buses run.", False),
        (LONG, "- a list item", False),
        ("Ferries", "They sail.", False),
        (LONG, "\r\n", False),
    ],
)
def test_which_lines_run_on(line, following, expected):
    assert runs_on(line, following) is expected


def test_a_place_is_found_in_a_text_that_has_other_characters():
    assert same_place(9, "the cat, the cat", "•\t\ue001 the cat, the cat") == len("•\t\ue001 the cat, ")
