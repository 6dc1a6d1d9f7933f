"""Forms completed by dialogue, and judged by what the server received."""

from tests.assistant.sites import box, choice

CALENDAR = """<input id="day" name="day" aria-label="Date of visit" required><div id="grid"></div><script>
let month = 0;
day.onclick = draw;
function draw() {
  const name = new Date(2040, month).toLocaleString("en", {month: "long", year: "numeric"});
  grid.innerHTML = `<p>${name}</p><button type=button onclick="month++; draw()">Next month</button>`;
  for (let n = 1; n < 29; n++) grid.innerHTML += `<button type=button onclick="take(${n})">${n}</button>`;
}
function take(n) { day.value = `${n}.${month + 1}.2040`; grid.innerHTML = ""; }
</script>"""


def page(*fields, more='method="post" action="/sent"'):
    return f"<h1>Details</h1><form {more}>{''.join(fields)}<button>Submit</button></form>"


def group(legend, *fields):
    return f"<fieldset><legend>{legend}</legend>{''.join(fields)}</fieldset>"


def ticks(kind, *names, family=None):
    return [f'<label><input type="{kind}" name="{family or name}" value="{name}">{name}</label>' for name in names]


def sent(user, sites, *turns):
    for turn in (*turns, "yes"):
        user.say(turn)
    return sites.received[-1][1]


def test_a_number_in_pieces_and_a_set_of_boxes_are_one_question_each(visit, user, sites):
    pieces = (f'<input name="{name}" maxlength="2" required>' for name in "abc")
    visit(page(group("Sort code", *pieces), group("Uses", *ticks("checkbox", "Rent", "Gas and water", "Food"))))
    assert user.say("fill in the form") == "Sort code?"
    assert "takes 6 characters, and I heard 4" in user.say("twenty forty five")
    assert "Sort code: 20 45 06" in user.say("twenty forty five oh six")
    given = sent(user, sites, "rent and food", "set uses to gas and water and rent")
    assert given == {"a": "20", "b": "45", "c": "06", "Rent": "Rent", "Gas and water": "Gas and water"}


def test_plain_words_find_fields_that_are_called_otherwise(visit, user, sites):
    visit(
        page(box("Given name", "given"), box("Family name", "family"), box("Town", "town"), box("Date", "day", "date"))
    )
    user.say("fill in the form")
    assert "no field for country" in user.say("last name is Nair, country is India, first name is Priya, city is York")
    user.say("May 4th 2040")
    assert "cannot tell" in user.say("set return date to May 9th 2040")
    given = sent(user, sites, "set city to Leeds")
    assert given == {"given": "Priya", "family": "Nair", "town": "Leeds", "day": "2040-05-04"}


def test_a_value_that_would_be_wrong_is_asked_for_again(visit, user, sites):
    reference = box("Reference", "reference", more='required maxlength="8"')
    visit(page(reference, box("Amount", "sum", "number"), box("Born", "born", "date"), box("Time", "time", "time")))
    user.say("fill in the form")
    assert "too long" in user.say("January rent")
    user.say("rent")
    assert "one number" in user.say("twelve fifty")
    user.say("twelve")
    assert "year" in user.say("March third")
    user.say("March third eighty five")
    assert "7:30 am" in user.say("half past seven")
    assert sent(user, sites, "pm") == {"reference": "rent", "sum": "12", "born": "1985-03-03", "time": "19:30"}


def test_an_address_can_be_the_same_as_above(visit, user, sites):
    def address(legend):
        return group(legend, *(box(name, f"{legend} {name}") for name in ("Street", "City")))

    visit(page(address("Home"), address("Billing")))
    given = sent(user, sites, "fill in the form", "9 Oak Road", "Bath", "same as above")
    assert (given["Billing Street"], given["Billing City"]) == ("9 Oak Road", "Bath")


def test_a_date_in_lists_with_no_blank_is_asked_for_and_a_row_is_corrected_by_its_name(visit, user, sites):
    lists = {"d": range(1, 32), "m": "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(), "y": range(1970, 1990)}
    born = (f"<select name={name}>{''.join(f'<option>{one}' for one in all_)}</select>" for name, all_ in lists.items())
    rows = (group(row, *ticks("radio", "Agree", "Disagree", family=row)) for row in ("Clean", "Quiet"))
    visit(page(group("Birthday", *born), *rows))
    given = sent(user, sites, "fill in the form", "2 11 1978", "agree", "disagree", "change quiet to agree")
    assert given == {"d": "2", "m": "Nov", "y": "1978", "Clean": "Agree", "Quiet": "Agree"}


def test_a_calendar_is_used_where_the_order_of_a_date_is_not_told(visit, user, sites):
    visit(page(CALENDAR))
    assert sent(user, sites, "fill in the form", "March 4th 2040") == {"day": "4.3.2040"}


def test_a_complaint_above_the_form_reopens_its_field_and_restores_what_was_lost(visit, user, sites):
    sites.pages["/again"] = "<p role=alert>That username is taken.</p>" + page(
        box("Username", "user", more='value="ada"'), box("Town", "town", more="")
    )
    visit(page(box("Username", "user"), box("Town", "town"), more='action="/again"'))
    for turn in ("fill in the form", "ada", "Bath"):
        user.say(turn)
    assert user.say("yes").endswith("That username is taken. Username?")
    assert sent(user, sites, "ada underscore nineteen ninety") == {"user": "ada_1990", "town": "Bath"}


def test_a_form_that_empties_itself_is_not_filled_again(visit, user):
    done = "event.preventDefault(); this.reset(); told.textContent = 'You must now confirm your email.'"
    visit("<p role=status id=told></p>" + page(box("Email", "email", "email"), more=f'onsubmit="{done}"'))
    for turn in ("fill in the form", "ada@example.org"):
        user.say(turn)
    assert "did not accept" not in user.say("yes")


def test_an_answer_is_changed_through_its_link(visit, user, sites):
    sites.pages["/rent"] = page(choice("How is it paid?", "how", "Weekly", "Monthly"))
    visit('<h1>Check your answers</h1><p>Rent: Weekly <a href="/rent">Change rent period</a></p>')
    assert sent(user, sites, "change rent to monthly") == {"how": "Monthly"}


def test_buttons_that_stand_for_fields_are_asked_for(visit, user, sites):
    slots = (
        f"<button type=button onclick='at.value = this.textContent'>{at}</button>" for at in ("7:00 PM", "7:30 PM")
    )
    counter = """<p>Guests</p><button type=button onclick="guests.value--">-</button>
    <input id=guests name=guests value=2 readonly><button type=button onclick="guests.value++">+</button>"""
    trap = box("Leave this field empty", "trap", more="")
    phone = box("Phone", "phone", more='required pattern="[0-9]+"')
    visit(page(counter, "<p>Time</p>", *slots, "<input type=hidden id=at name=at>", trap, phone))
    given = sent(user, sites, "fill in the form", "four", "half past seven", "0113 496 0000")
    assert given == {"guests": "4", "at": "7:30 PM", "phone": "01134960000"}


def test_a_choice_that_only_sounds_alike_is_offered_and_not_taken(visit, user, sites):
    visit(page(choice("Country", "country", "Iceland", "Peru"), box("Message", "message")))
    user.say("fill in the form")
    assert "Did you mean Iceland?" in user.say("Ireland")
    assert sent(user, sites, "no", "Peru", "message is hello") == {"country": "Peru", "message": "hello"}


def test_a_correction_at_a_password_prompt_is_not_the_password(visit, user, sites):
    visit(page(box("Name", "name"), box("Password", "word", "password"), box("Town", "town")))
    given = sent(user, sites, "fill in the form", "Ann", "no, I meant Anna", "city is Bath", "tulip-garden")
    assert given == {"name": "Anna", "word": "tulip-garden", "town": "Bath"}


def test_none_is_a_number_where_one_is_required(visit, user, sites):
    visit(page(box("Number of dogs", "dogs")))
    assert sent(user, sites, "fill in the form", "none") == {"dogs": "0"}
