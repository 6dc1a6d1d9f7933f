"""Roundabout requests, on pages that offer what they come to."""

import pytest

from earskim.assistant.english import answers
from earskim.assistant.english.spelling import plain_value
from earskim.assistant.english.spoken import may_give_secret

ADD = """<button type="button" onclick="sessionStorage.cart = told.textContent = 'Added {0}'">Add to basket</button>"""
TOP = '<header><a href="/basket">Basket</a></header><p id="told" role="status"></p>'
LAMPS = ("Oak lamp", "Brass lamp")
MAIL = """<form method="post" action="/sent"><table><tr><th></th><th>From</th><th>Subject</th></tr>
<tr><td><input type="checkbox" name="hale" checked></td><td>Dr Hale</td><td><a href="/1">Appointment</a></td></tr>
<tr><td><input type="checkbox" name="gas"></td><td>Gas Co</td><td><a href="/2">Your bill</a></td></tr>
</table><input type="submit" value="Delete selected"></form>"""


@pytest.fixture
def lamps(visit, sites):
    rows = ""
    for number, name in enumerate(LAMPS):
        sites.pages[f"/{number}"] = f"{TOP}<h1>{name}</h1><p>$30</p>{ADD.format(name)}"
        rows += f'<li><h3><a href="/{number}">{name}</a></h3><p>$30</p>{ADD.format(name)}</li>'
    sites.pages["/basket"] = (
        "<h1>Basket</h1><script>document.write(sessionStorage.cart ?? 'Your basket is empty')</script>"
    )
    visit(f"{TOP}<h1>Lamps</h1><ul>{rows}</ul>")


def test_a_hint_at_spelling_is_not_part_of_a_name():
    assert [*map(plain_value, ["Ada, A D A", "Quill with two Ls", "Ann B C D"])] == ["Ada", "Quill", "Ann B C D"]


def test_hesitation_and_an_answer_on_a_form_are_no_yes_to_a_read_back():
    assert answers.is_musing("no hang on")
    assert answers.is_no("no hang on")
    assert answers.as_yes_or_no("I agree") == "yes"
    assert not answers.is_yes("I agree")
    assert not answers.is_yes("it is")


@pytest.mark.usefixtures("lamps")
def test_paying_with_an_empty_basket_offers_the_product_last_picked(user):
    assert user.say("I'm interested in that one").startswith("Oak lamp")
    assert user.say("show me the other one").startswith("Brass lamp")
    assert "Added" not in user.say("I'll buy it later")
    assert "Shall I add Brass lamp" in user.say("let's get this paid for")
    assert "Added Brass lamp" in user.say("yes")


def test_a_row_is_deleted_by_its_check_box_alone_and_only_after_a_yes(visit, user, sites):
    assert "Dr Hale" in visit(MAIL)
    read_back = user.say("get rid of the gas bill").partition("Please confirm")[2]
    assert "Gas Co" in read_back
    assert "Hale" not in read_back
    assert not sites.received
    user.say("yes")
    assert sites.received == [("/sent", {"gas": "on"})]


def test_a_placeholder_and_a_question_above_name_their_fields(visit, user):
    visit("""<form method="post"><input placeholder="Town" required><span>Arrival</span><input type="date">
        <p>Do you drive?</p>
        <label><input type="radio" name="r">Yes</label><label><input type="radio" name="r">No</label>
        <button>Send</button></form>""")
    assert user.say("fill in the form").startswith("Town?")
    assert "Town: Porto. Arrival?" in user.say("we're going to Porto")
    assert "Do you drive?" in user.say("skip")
    assert "Do you drive? Yes" in user.say("I do")


def test_boxes_are_ticked_by_their_exceptions_or_by_a_list_with_no_commas(visit, user):
    visit("".join(f'<label><input type="checkbox">{name}</label>' for name in ("kiwi", "fig", "plum")))
    assert user.say("check all but fig") == "kiwi: checked. fig: not checked. plum: checked."
    assert user.say("untick kiwi plum") == "kiwi: not checked. plum: not checked."


@pytest.mark.parametrize("words", ["tulip is my password", "use ada and tulip to log in"])
def test_a_password_is_kept_off_the_screen_wherever_it_stands(words):
    assert may_give_secret(words, is_wanted=False, is_asked=False)
