"""Frames of another origin are read and worked as part of the page, under the same rules."""

import pytest

from tests.assistant.sites import running_sites

# A sandbox puts the frame in a process of its own, as another site's is.
KINDS = ["", 'sandbox="allow-scripts allow-forms"']


@pytest.fixture
def other():
    with running_sites() as running:
        yield running


@pytest.mark.parametrize("kind", KINDS)
def test_a_form_in_a_frame_is_filled_read_back_and_sent(visit, user, other, kind):
    other.pages["/widget"] = """<form method="post" action="/book"><label>Name <input name="name" required></label>
        <button onclick="return event.isTrusted">Reserve</button></form>"""
    visit(f'<h1>Bistro</h1><p style="height: 2000px">Tables</p><iframe {kind} src="{other.address}/widget"></iframe>')
    user.say("type Ada in name")
    assert "Name: Ada" in user.say("click reserve") and other.received == []
    assert "K7" in user.say("yes")
    assert other.received == [("/book", {"name": "Ada"})]


def test_a_card_box_in_a_frame_belongs_to_the_form_around_it(visit, user, other):
    other.pages["/card"] = '<input aria-label="Card number">'
    visit(
        f"""<form method="post" action="/pay"><label>Name <input value="Ada"></label>
        <iframe {KINDS[1]} height="18" src="{other.address}/card"></iframe><button>Pay</button></form>
        <iframe title="Advertisement" src="{other.address}/card"></iframe>"""
    )
    user.say("type 4242424242421234 in card number")
    assert "Name: Ada. Card number: ending in 1234." in user.say("click pay")


def test_what_a_frame_sends_in_disguise_waits(visit, user, other):
    other.pages["/widget"] = """<button onclick="fetch('/x', {method: 'POST', mode: 'no-cors'})">Tidy up</button>"""
    visit(f'<iframe {KINDS[1]} src="{other.address}/widget"></iframe>')
    user.say("click tidy up")
    assert user.last.wants_yes and other.received == []


def test_a_change_inside_a_frame_ends_a_yes(visit, user, other, tab):
    other.pages["/widget"] = """<form method="post" action="/x"><input type="hidden" id="item"><button>Buy</button>
        </form><script>onmessage = () => item.value = 'yacht'</script>"""
    visit(f"""<iframe {KINDS[1]} src="{other.address}/widget"></iframe>
        <script>onkeydown = () => frames[0].postMessage(1, '*')</script>""")
    user.say("click buy")
    tab.press("Shift")
    assert "expired" in user.say("yes") and other.received == []
