"""A field is sent by its own button, and a mild name or an odd encoding is no way round a yes."""

import pytest

POST = "fetch('/x', {method: 'POST', body: '{}'})"
AS_JSON = "fetch('/x', {method: 'POST', body: JSON.stringify({value})})"
SEARCH = """<input aria-label="Search products" onkeydown="if (event.key == 'Enter') location = '/found'">"""
EMAIL = '<label>Email <input name="email" value="ada@example.org"></label>'


@pytest.mark.parametrize("name", ["Add", "Like"])
def test_a_search_box_with_no_button_does_not_take_a_products(visit, user, sites, name):
    visit(SEARCH + "".join(f'<div>{one} $2 <button onclick="{POST}">{name}</button></div>' for one in ("Zinc", "Iron")))
    user.say("search for vitamin")
    assert "/found" in sites.visited and sites.received == []


@pytest.mark.parametrize(
    ("markup", "heard"),
    [
        (f"<div>Rooms <button>-</button><b>2</b><button>+</button></div>{EMAIL}<button>Quote me</button>", "Rooms: 2"),
        (f'<form><input role="combobox"><button type="button">Select</button>{EMAIL}<i role="button">Quote me', "ada"),
        (f"<form><label>Voucher <input value=A1></label><button>Apply</button>{EMAIL}<button>Quote me</button>", "A1"),
    ],
)
def test_a_button_that_serves_one_field_does_not_send_the_form(visit, user, markup, heard):
    visit(markup)
    user.say("submit the form")
    for _ in range(2):
        if not user.last.wants_yes:
            user.say("skip")
    assert "Quote me" in user.last.text and heard in user.last.text


def test_a_dish_with_an_empty_box_for_notes_is_added_without_a_yes(visit, user, sites):
    visit('<form method="post"><textarea aria-label="Note"></textarea><button>Add to order • £3.00</button></form>')
    user.say("click add to order")
    assert len(sites.received) == 1


def test_a_read_back_has_the_loose_fields_before_another_button(visit, user):
    visit(f'<input aria-label="Full name" value="Ada Quill"><button>Find address</button>{EMAIL}<button>Send</button>')
    assert "Ada Quill" in user.say("click send")


def test_a_lone_suggestion_that_does_not_fit_is_offered_first(visit, user):
    visit("""<form method="post"><label>Town <input id="town" role="combobox" required oninput="lone.hidden = false">
    </label><p id="lone" role="option" hidden onclick="town.value = 'Newark'">Newark</p><button>Send</button></form>""")
    user.say("fill in the form")
    assert "Did you mean Newark?" in user.say("Newton")
    assert "Town: Newton" in user.say("no")


@pytest.mark.parametrize(
    ("markup", "request_"),
    [
        (f'<button onclick="{POST}">Close ticket</button>', "click close ticket"),
        (f'<button onclick="{POST}">Request a sample</button>', "click request a sample"),
        (f'<p>Tom Weller <button onclick="{POST}">Add</button>', "click add"),
        ("<button onclick=\"location = '/x?action=delete'\">Löschen</button>", "click löschen"),
        (f'<input type="range" aria-label="Gift" onchange="{POST}">', "set gift to 80"),
        (f'<input type="email" aria-label="Email" oninput="{AS_JSON}">', 'type "ada+x@example.org" in email'),
        (f'<p>Delete all cookies and files? <button onclick="{POST}">Accept</button>', "click accept"),
        (f'<p>Your loan contract, and our cookie policy <button onclick="{POST}">I agree</button>', "click i agree"),
        ("<button onclick=\"fetch('/events/4/attend', {method: 'POST'})\">Going</button>", "click going"),
        ("<table><tr><th>Bill<th><button>Pay all</button><tr><td>Gas<td>$4</table>", "click pay all"),
    ],
)
def test_what_only_looks_mild_waits(visit, user, sites, markup, request_):
    visit(markup)
    user.say(request_)
    assert user.last.wants_yes and "/x" not in sites.visited


def test_a_late_request_is_held_while_a_read_back_waits(visit, user, sites, tab):
    visit(f"""<input type="email" aria-label="Email" oninput="onkeyup = () => {AS_JSON}"><button>Send</button>""")
    user.say("type ada@example.org in email and click send")
    tab.press("Shift")
    user.say("no")
    assert sites.received == []


def test_looking_for_a_hidden_link_neither_leaves_the_page_nor_offers_to_delete(visit, user, sites):
    visit("""<a href="/away" aria-haspopup="true">Dashboard</a><button aria-expanded="false">Delete account</button>
    <p hidden><a href="/bills">Invoices</a></p>""")
    assert "Please confirm" not in user.say("click invoices") and "/away" not in sites.visited


def test_a_password_that_the_page_repeats_is_not_spelled(visit, user):
    visit('<input id="copy" aria-label="Hint"><input type="password" aria-label="Password" oninput="copy.value=value">')
    user.say("type plumtree88 in password")
    assert "never say" in user.say("spell the hint")


def test_a_read_back_names_what_is_reserved_and_what_is_missing(visit, user):
    visit(f"""<h1>Details</h1><p>Twin room at Casa Azul</p><form method="post">{EMAIL}
    <label>Full name <input required></label><button>Reserve</button></form>""")
    user.say("click reserve")
    heard = user.say("skip")
    assert "Twin room at Casa Azul" in heard and "still blank: Full name" in heard


@pytest.mark.parametrize(
    ("fields", "said", "value"),
    [
        ('<input name="v" type="password" aria-label="Password">', "The password's WS.", "WS"),
        ('<input name="v" type="password" aria-label="Password">', "tulip7.", "tulip7."),
        ('<input name="v" aria-label="First name">', "Kaylee, that's K A Y L E I G H", "Kayleigh"),
        ('<textarea name="v" aria-label="Special requests"></textarea>', "nothing I can think of", None),
        ('<select name="v" aria-label="Tour"><option><option>10 am<option>2 pm</select>', "the afternoon one", "2 pm"),
        (
            '<input aria-label="Street"><input aria-label="City"><input name="v" aria-label="Zip code">',
            "forty two Elm Street, Dayton, four five four oh two",
            "45402",
        ),
    ],
)
def test_only_the_value_in_an_answer_is_sent(visit, user, sites, fields, said, value):
    visit(f'<form method="post">{fields}<button>Send</button></form>')
    for turn in ("fill in the form", said, "yes"):
        user.say(turn)
    assert sites.received[-1][1].get("v") == value
