"""Each dialogue act does its job, on pages with the faults that real ones have."""

import pytest

CONTROLS = """<h1>Settings</h1><h2>Sound</h2><p><a href="/a">Read the guide</a> <a href="/b">Price list</a></p>
<p><span>Nickname</span> <input></p><div><input value="Leeds"><div>Town</div></div>
<h2>Look</h2><label><input type="checkbox" hidden> Large print</label>
<select aria-label="Colour"><option>Red<option>Dark green<option>Light green</select>
<span id="more">Details</span><p id="told"></p><a href="/c">Sign out</a>
<script>more.addEventListener("click", () => told.textContent = "Version 3")</script>"""


def results(page, last):
    items = "".join(
        f'<li><h3><a href="/item{n}">Lamp {n}</a></h3><p>${n * 7 % 10 + 1}.50</p></li>'
        for n in range(3 * page - 2, 3 * page + 1)
    )
    return f"<h1>Lamps</h1><ol>{items}</ol>" + f'<a href="/p{page + 1}">Next</a>' * (page < last)


@pytest.mark.parametrize(
    ("turns", "heard"),
    [
        ("type Ada in nickname", "Nickname: Ada"),
        ("clear the city", "Town: blank"),
        ("type Ada in the first box|no, I meant Eda", "Nickname: Eda"),
        ("set the nickname to Ada|spell that", "capital A, d, a"),
        ("tick large print", "Large print: checked"),
        ("turn on large print|uncheck it", "Large print: not checked"),
        ("click details", "Version 3"),
        ("select green", "Which one? 1: Dark green. 2: Light green."),
        ("select green|the second one", "Colour: Light green"),
        ("next heading|next hading|next", "Look, heading"),
        ("next link|next link|previous", "Read the guide, link"),
        ("next field|next", "Town, text box, Leeds"),
        ("list the links", "2: Price list"),
        ("what's in the town field", "Town: Leeds"),
        ("how many links are there", "3 links"),
        ("click the giraffe", "I cannot find giraffe"),
        ("flibber the wug", "Say help"),
        ("help", "fill in the form"),
        ("fill in the form|help", "The page asks for Nickname"),
        ("where am I|say that again", "Settings"),
    ],
)
def test_what_is_heard(visit, user, turns, heard):
    visit(CONTROLS)
    assert heard in [user.say(turn) for turn in turns.split("|")][-1]


@pytest.mark.parametrize(
    ("turns", "path"),
    [
        ("click price list", "/b"),
        ("open the prise list", "/b"),
        ("log out", "/c"),
        ("click the second link", "/b"),
        ("choose the one that ends with guide", "/a"),
        ("follow the last link", "/c"),
        ("next link|click that one", "/a"),
        ("next link|press enter", "/a"),
        ("list the links|the third one", "/c"),
    ],
)
def test_a_link_by_name_meaning_order_or_pointing(visit, user, sites, turns, path):
    visit(CONTROLS)
    for turn in turns.split("|"):
        user.say(turn)
    assert [one for one in sites.visited if one in ("/a", "/b", "/c")] == [path]


def test_it_asks_when_two_targets_are_close(visit, user, sites):
    visit('<h2>Trains</h2><a href="/a">Timetable</a><h2>Buses</h2><a href="/b">Timetable</a>')
    assert "for Trains" in user.say("click timetable")
    user.say("buses")
    assert "/b" in sites.visited and "/a" not in sites.visited


def test_results_are_counted_across_pages_and_the_place_is_kept(user, sites):
    sites.pages |= {f"/p{page}": results(page, 2) for page in (1, 2)}
    user.open(f"{sites.address}/p1")
    assert "Lamp 3" in user.say("which is cheapest") and "on this page" in user.last.text
    assert user.say("next").startswith("Result 4: Lamp 4")
    user.say("open the fifth result")
    assert "/item5" in sites.visited
    assert user.say("next lamp").startswith("Result 6: Lamp 6")
    assert "no next result" in user.say("next")


def test_a_question_that_the_page_does_not_answer_gets_no_answer(user, sites):
    sites.pages["/p1"] = results(1, 1).replace("<p>$5.50</p>", "<p>Ask us</p>")
    user.open(f"{sites.address}/p1")
    user.say("next")
    assert "does not seem to say" in user.say("how much is it")


def test_self_talk_changes_nothing(visit, user):
    visit(CONTROLS)
    asked = user.say("fill in the form")
    assert [user.say(words) for words in ("", "   ", "hmm", "um, let me see", "...")] == [""] * 5
    assert user.say("repeat") == asked
    assert "Nickname: Ada" in user.say("Ada")


def test_reading_uses_the_dial_and_keeps_the_place(visit, user, samples):
    visit((samples / "night-trains.html").read_text("utf-8"))
    assert user.say("skim this").startswith("Speed 2.") and user.last.act == "Article-Response"
    skimmed = user.last.text
    assert user.say("faster").startswith("Speed 3.")
    full = user.say("in full")
    assert full.startswith("Full text.") and full.split()[2:5] == skimmed.split()[2:5] and full != skimmed
    second = user.say("continue")
    assert second[:40] not in full
    assert user.say("in full").endswith(second)
    assert user.say("summarize").startswith("Summary:")


def test_frames_shadow_trees_and_modal_dialogs_are_seen(visit, user):
    visit("""<iframe srcdoc="<label>Code <input></label>"></iframe><div id="host"></div>
        <dialog id="box"><p>Cookies?</p><button onclick="box.close()">Close</button></dialog>
        <script>host.attachShadow({mode: "open"}).innerHTML =
          '<button onclick="box.showModal()">Privacy</button>'</script>""")
    assert "Code: 42" in user.say("type 42 in code")
    assert "A dialog is open. Cookies?" in user.say("click privacy")
    assert "A dialog is open" in user.say("help")
    assert "The dialog closed" in user.say("close it")


def test_a_new_tab_is_followed_and_left(visit, user):
    visit('<h1>Start</h1><a href="/college" target="_blank">Prospectus</a>')
    assert "Fenwick College" in user.say("open the prospectus")
    assert "Start" in user.say("go back")


def test_a_long_opening_is_cut_between_sentences(visit):
    filler = "The shop was opened by two retired teachers in a former bakery on the harbour. " * 2
    said = visit(f"<h1>About</h1><p>{filler}On most Sundays and public holidays we are not open.</p>")
    assert "harbour. There is more" in said and "Sundays" not in said


def test_anything_on_a_topic_searches_for_the_topic(visit, user):
    visit('<form action="/page"><input name="q" type="search" aria-label="Search"><button>Go</button></form>')
    assert "for birds" in user.say("have you got anything on birds")


def test_an_option_named_at_the_read_back_is_chosen(visit, user):
    visit(
        '<form method="post"><label>Name <input name="n" required></label><label>Post <select name="p">'
        "<option>Standard<option>Express</select></label><button>Order now</button></form>"
    )
    user.say("fill in the form")
    for answer in ("Robin", "skip"):
        if "yes or no" not in user.last.text:
            user.say(answer)
    assert "Post: Express" in user.say("express")
