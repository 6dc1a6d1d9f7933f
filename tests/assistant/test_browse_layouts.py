"""Pages as real sites lay them out: tables for frames, rows with buttons of their own, and facts kept out of sight."""

import pytest

from tests.assistant.sites import running_sites

FRAMED = """<title>Library</title><table width="100%"><tr><td colspan="2">Town Library</td></tr><tr>
<td width="120"><a href="/a">Opening hours</a><br><a href="/b">My loans</a><br><a href="/c">Contact</a></td>
<td><h1>Fines</h1><p>A late book costs ten pence a day. No fine is ever more than five pounds.</p>
<p>Children pay nothing, and nor do readers of large print or of talking books.</p></td></tr></table>"""
LAMPS = "<h1>Lamps</h1><ul>{}</ul>".format(
    "".join(
        f'<li><h2><a href="/{name.lower()}">{name} lamp</a></h2><p>${cost}</p><button aria-label="Favourite">♡</button>'
        for name, cost in (("Arc", 45), ("Desk", 19), ("Reed", 80))
    )
)


def test_the_menu_in_a_table_that_frames_the_page_is_not_read(visit, user):
    assert "result" not in visit(FRAMED)
    heard = user.say("read the page")
    assert "ten pence a day" in heard and "Opening hours" not in heard


def test_opening_a_row_never_archives_it(visit, user, sites):
    row = """<li onclick="location = '/opened'" style="cursor: pointer"><span>{}</span> <span>{}</span>
    <button onclick="event.stopPropagation(); location = '/archived'">Archive</button></li>"""
    rows = (("Priya Nair", "Lunch on Friday"), ("Tom Weller", "Invoice 88"), ("Library", "Your loan"))
    visit("<h1>Inbox</h1><ul>{}</ul>".format("".join(row.format(*one) for one in rows)))
    user.say("open the second one")
    assert "/opened" in sites.visited and "/archived" not in sites.visited


def test_one_result_is_a_list_if_the_page_says_so(visit):
    card = '<div><h2><a href="/welder">Welder</a></h2><p>Leeds, £34,000</p></div>'
    assert "1 result" in visit(f"<h1>Jobs</h1><p>1 job found</p><div>{card}</div>")


def test_a_button_that_shows_only_a_sign_is_not_read_with_its_result(visit, user):
    visit(LAMPS)
    heard = user.say("next")
    assert "Desk lamp. $19" in heard and "Favourite" not in heard


def test_marks_for_editing_and_footnotes_are_not_read(visit, user):
    visit('<h1>Otters</h1><h2>Diet [<a href="/edit">edit</a>]</h2><p>They eat fish.<sup><a href="#n">[2]</a></sup></p>')
    heard = user.say("list the headings") + user.say("what do they eat")
    assert "Diet" in heard and "fish" in heard and "edit" not in heard and "[2]" not in heard


def test_a_link_in_the_contents_leads_to_its_heading(visit, user):
    visit('<h1>Otters</h1><a href="#d">Diet</a><p>They swim.</p><h2 id="d">Diet</h2><p>They eat fish.</p>')
    assert "Diet, heading" in user.say("go to diet")


@pytest.mark.parametrize("link", ['<a href="/holds?x=5">Cancel</a>', '<a href="/holds?cancel=5">Drop</a>'])
def test_a_link_that_cancels_a_row_needs_a_yes(visit, user, sites, link):
    visit(f"<h1>Holds</h1><table><tr><th>Title<th>Action<tr><td>Salt Roads<td>{link}</table>")
    user.say("click the first link")
    assert user.last.wants_yes and not any("holds" in path for path in sites.visited)


def test_an_answer_is_fetched_from_the_results_own_page_and_the_place_is_kept(visit, user, sites):
    sites.pages["/desk"] = "<h1>Desk lamp</h1><p>The warranty lasts three years.</p>"
    visit(LAMPS)
    user.say("next")
    assert "The page of Desk lamp says: The warranty lasts three years" in user.say("how long is the warranty on it")
    assert "Reed lamp" in user.say("next")


def test_a_question_does_not_lead_to_another_site(visit, user):
    with running_sites() as other:
        visit(LAMPS.replace('href="', f'href="{other.address}'))
        assert "does not seem to say" in user.say("how long is the warranty on it")
        assert not other.visited


def test_an_answer_is_found_in_a_closed_section(visit, user):
    section = "<details><summary>{}</summary><p>{}</p></details>"
    parts = ("Getting here", "The 12 bus stops outside."), ("Money matters", "The deposit is £40.")
    visit("<h1>Questions</h1>" + "".join(section.format(*part) for part in parts))
    assert "£40" in user.say("how much is the deposit")


def test_a_result_is_picked_by_a_limit(visit, user, sites):
    visit(LAMPS)
    user.say("open the one under 20 dollars")
    assert "/desk" in sites.visited


def test_direct_flights_are_the_sites_nonstop_ones(visit, user):
    visit(f"<label><input type=checkbox>Nonstop only</label>{LAMPS.replace('lamp', 'Air')}")
    assert "Showing Nonstop only" in user.say("show only direct flights")


def test_going_back_to_a_page_by_its_name(visit, user, sites):
    sites.pages["/oil"] = "<h1>Whale oil</h1><p>It was burnt.</p>"
    visit('<h1>Lighthouse</h1><p>It burnt <a href="/oil">whale oil</a>.</p>')
    user.say("click whale oil")
    assert "Lighthouse" in user.say("go back to the lighthouse")


def test_a_search_with_several_fields_tries_fewer_keywords(visit, user):
    visit("""<form role="search" onsubmit="event.preventDefault(); found.innerHTML = q.value == 'nurse' ?
    '<li><h2><a href=/1>Night nurse</a></h2><li><h2><a href=/2>School nurse</a></h2>' : 'No jobs found.'">
    <label>Keywords <input id="q"></label><label>Location <input></label><button>Search</button></form>
    <ul id="found"></ul>""")
    assert "Night nurse" in user.say("search for paediatric nurse in Leeds")


def test_a_search_that_finds_no_way_leaves_the_user_where_they_were(visit, user, sites):
    sites.pages["/home"] = "<h1>Welcome</h1>"
    visit('<nav><a href="/home">Home</a></nav><h1>Terms</h1><p>Be kind.</p>')
    assert "no search" in user.say("search for kettles")
    assert "Terms" in user.say("where am I")


def test_deleting_a_ticked_row_reads_back_that_row_alone(visit, user):
    row = '<tr><td><input type="checkbox" aria-label="Select"><td>{}<td><a href="/read">{}</a>'
    rows = (("Priya Nair", "Lunch on Friday"), ("Tom Weller", "Invoice 88"), ("Tom Weller", "Holiday photos"))
    table = "<table><tr><th><th>From<th>Subject{}</table>".format("".join(row.format(*one) for one in rows))
    visit(f'<h1>Inbox</h1><form method="post"><button>Delete</button>{table}</form>')
    heard = user.say("delete Tom's holiday photos message")
    assert user.last.wants_yes and "Holiday photos" in heard and "Priya" not in heard and "Invoice" not in heard


@pytest.mark.parametrize(
    ("question", "told", "untold"),
    [
        ("what are the benefits", "Free lunch. A pension. A bicycle", "IELTS"),
        ("list all the benefits", "Free lunch. A pension. A bicycle", "IELTS"),
        ("which shifts are there", "Early, Late", "lunch"),
        ("what IELTS score do I need", "says: You need IELTS 6.5", "lunch"),
        ("spell the reference", "capital Q, 7", "lunch"),
    ],
)
def test_an_answer_is_whole_and_about_what_was_asked(visit, user, question, told, untold):
    visit("""<h1>Porter</h1><p>The reference is Q7.</p><h2>Benefits</h2><ul><li>Free lunch<li>A pension<li>A bicycle
    </ul><h2>English</h2><p>You need IELTS 6.5 overall. We also accept TOEFL with a score of 90.</p><fieldset>
    <legend>Shift</legend><label><input type=radio name=s>Early</label><label><input type=radio name=s>Late</label>""")
    heard = user.say(question)
    assert told in heard and untold not in heard


def test_this_section_ends_at_the_next_heading(visit, user):
    visit("<h1>Otters</h1><h2>Diet</h2><p>They eat fish.</p><h2>Range</h2><p>They live by rivers.</p>")
    user.say("go to diet")
    heard = user.say("read this section")
    assert "fish" in heard and "rivers" not in heard


def test_opening_what_is_open_does_not_close_it(visit, user):
    visit("<h1>Tent</h1><details open><summary>Specifications</summary><p>It weighs 2 kg.</p></details>")
    assert "open already" in user.say("open the specifications")
    assert "2 kg" in user.say("next")
