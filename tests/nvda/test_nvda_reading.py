"""The add-on as a listener uses it, with the real engine and a stand-in for NVDA."""

import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import earskim
from tests.nvda.stand_in import SpeechMode
from tests.nvda.stand_in_text import Container, Role, edit_field, web_page

FERRY = (
    "The old ferry to the island will not sail on Monday, because the very strong winds have badly damaged the pier. "
    "Passengers who have already bought their tickets can ask for a full refund at the small office by the harbour."
)
BRIDGE = (
    "Engineers from the county spent most of last week looking closely at the northern end of the bridge. "
    "They found that several of the original iron bolts had slowly rusted through over the years. "
    "The council has now agreed to pay for all of the repairs out of its emergency fund."
)
LIBRARY = (
    "The town library is going to stay open much later in the evening during the whole of the summer. "
    "Children can borrow as many as twelve books at a time from the newly painted reading room."
)
PARAGRAPHS = [FERRY, BRIDGE, LIBRARY]
PAGE = "".join(f"<p>{text}</p>" for text in PARAGRAPHS)
END = " *End of text."


def skim(*paragraphs, keep=0.5):
    return " ".join(earskim.skim(text, keep).text for text in paragraphs)


def sentences(text):
    return re.split(r"(?<=\.) ", text)


def words(text):
    return re.findall(r"[\w']+", re.sub(r"<\w+>", "", text))


def at_caret(document):
    return document.text[document.caret :]


@pytest.mark.parametrize(("speed", "keep"), [("1", 1), ("1.5", 1 / 1.5), ("2", 0.5), ("3", 1 / 3)])
def test_what_is_heard_is_earskims_own_skim_with_no_pause(nvda, speed, keep):
    nvda.open(web_page(PAGE), speed=speed)
    nvda.press("NVDA+y")
    assert nvda.listen() == skim(*PARAGRAPHS, keep=keep) + END
    assert (nvda.pauses, nvda.profiles) == (0, 0)


@pytest.mark.parametrize(
    "document",
    [
        edit_field("\r\n\r\n".join(PARAGRAPHS)),
        edit_field("\r".join(PARAGRAPHS) + "\r", is_like_word=True),
        edit_field("\r\n\r\n".join("\r\n".join(textwrap.wrap(text, 64)) for text in PARAGRAPHS) + "\r\n"),
        edit_field("\n\n".join(textwrap.fill(text, 35) for text in (FERRY.lower(), BRIDGE, LIBRARY))),
    ],
    ids=["notepad", "word", "wrapped", "narrow"],
)
def test_other_documents_and_wrapped_lines_give_the_same_skim(nvda, document):
    nvda.open(document)
    nvda.press("NVDA+y")
    first = FERRY if document.text[0].isupper() else FERRY.lower()
    assert nvda.listen() == skim(first, BRIDGE, LIBRARY) + END


def test_stopping_leaves_the_caret_on_the_word_just_heard_and_reading_goes_on_from_it(nvda):
    page = nvda.open(web_page(f"<p>\ue001\ue002😀 Well then. 𝒜 {FERRY}</p><p>{BRIDGE}</p>"))
    nvda.press("NVDA+y")
    before = nvda.listen(until="not")
    nvda.press("control")
    assert at_caret(page).startswith("not sail") and page.caret == nvda.followed[-1]
    assert nvda.listen() == ""
    nvda.press("NVDA+y")
    assert before.removesuffix("not") + nvda.listen() == skim(f"😀 Well then. 𝒜 {FERRY}", BRIDGE) + END


def test_the_caret_follows_each_sentence_as_it_starts_and_not_what_is_queued(nvda):
    page = nvda.open(web_page(PAGE), speed="1")
    nvda.press("NVDA+y")
    nvda.listen(until="bolts")
    assert at_caret(page).startswith("They found")


def test_shift_pauses_the_reading_even_as_the_next_sentence_is_made_ready(nvda):
    nvda.open(web_page(PAGE), speed="1")
    nvda.press("NVDA+y")
    nvda.queued[0].popleft().callback()
    nvda.press("shift")
    nvda.let_time_pass()
    assert nvda.listen() == ""
    nvda.press("shift")
    nvda.let_time_pass()
    assert nvda.listen() == " ".join(PARAGRAPHS) + END


def test_a_caret_that_the_user_has_just_moved_is_left_alone(nvda):
    page = nvda.open(web_page(PAGE))
    nvda.press("NVDA+y")
    nvda.listen(until="not")
    page.caret = page.text.index("The town")
    nvda.press("x")
    nvda.press("NVDA+y")
    assert nvda.listen() == skim(LIBRARY) + END


def test_faster_goes_on_from_the_word_and_slower_from_the_start_of_the_sentence(nvda):
    nvda.open(web_page(PAGE))
    nvda.press("NVDA+y")
    nvda.listen(until="not")
    nvda.press("NVDA+alt+y")
    fast = skim(FERRY, keep=1 / 3)
    assert nvda.listen(until="sail") == "*Speed 3 not " + nvda.heard[-1]
    assert "not " + nvda.heard[-1] in fast
    nvda.press("NVDA+alt+g")
    nvda.press("NVDA+alt+g")
    assert nvda.listen() == "*Speed 1.5 " + skim(*PARAGRAPHS, keep=1 / 1.5) + END
    assert nvda.tones == sorted(set(nvda.tones)) and len(nvda.tones) == 3


def test_a_change_of_speed_after_stopping_does_not_start_reading(nvda):
    nvda.open(web_page(PAGE))
    nvda.press("NVDA+y")
    nvda.listen(until="not")
    for stop in ("control", "NVDA"):
        nvda.press(stop)
        nvda.press("NVDA+alt+y")
        assert re.fullmatch(r"Speed \d", nvda.listen())
        nvda.press("NVDA+y")
    for _ in range(3):
        nvda.press("NVDA+alt+y")
    assert nvda.conf["earskim"]["speed"] == "10"


def test_full_text_starts_at_this_sentence_and_keeps_the_speed(nvda):
    nvda.open(web_page(PAGE))
    nvda.press("NVDA+y")
    nvda.listen(until=words(sentences(skim(BRIDGE))[1])[-1])
    nvda.press("NVDA+shift+y")
    assert nvda.listen() == f"*Full text {BRIDGE[BRIDGE.index('They') :]} {LIBRARY}{END}"
    assert nvda.conf["earskim"]["speed"] == "2"


def test_stepping_speaks_and_brailles_one_sentence_and_says_where_the_text_ends(nvda):
    page, expected = nvda.open(web_page(PAGE)), sentences(skim(*PARAGRAPHS))
    for chord, order, last in (("NVDA+g", expected[1:], "next"), ("NVDA+shift+g", expected[-2::-1], "previous")):
        for sentence in order:
            nvda.press(chord)
            assert nvda.listen() == sentence == nvda.brailled[-1]
            assert at_caret(page).startswith(words(sentence)[0])
        nvda.press(chord)
        assert nvda.listen() == f"*No {last} sentence."


def test_stepping_while_reading_reads_on(nvda):
    nvda.open(web_page(PAGE))
    nvda.press("NVDA+y")
    nvda.listen(until="not")
    nvda.press("NVDA+g")
    nvda.press("NVDA+g")
    assert nvda.listen() == skim(BRIDGE, LIBRARY) + END


STRUCTURED = (
    "<h1>What is going to happen to all of the old boats in the harbour</h1>"
    "<p>The harbour master has said that he is <a>not at all sure of the date</a> when the very last of the boats "
    "will leave<a>[1]</a>, so run <code>boats --list --all</code> to see a rather long list of them.</p>"
    "<ul><li>Bring a coat and some of the food</li></ul>"
    "<pre>for boat in the harbour: print(the name of the boat and all of the crew)</pre>"
    "<table><td>The first of the boats is a very old and rather slow one.</td><td>It is the red one.</td></table>"
    "<p><img>A view of all of the boats in the harbour on a very sunny day.</img></p><p><math> </math></p>"
)


def test_headings_links_code_and_tables_are_named_and_not_thinned(nvda):
    nvda.open(web_page(STRUCTURED + f"<table layout><td>{BRIDGE}</td></table>"), speed="3")
    nvda.press("NVDA+y")
    heard = nvda.listen()
    for whole in (
        "<HEADING> What is going to happen to all of the old boats in the harbour",
        "<LINK> not at all sure of the date",
        "boats --list --all",
        "<LIST> <LISTITEM> Bring a coat and some of the food",
        "for boat in the harbour: print(the name of the boat and all of the crew)",
        "<TABLE> <TABLECELL> The first of the boats is a very old and rather slow one. <TABLECELL> It is the red one.",
        "<GRAPHIC> A view of all of the boats in the harbour on a very sunny day. <MATH>",
        skim(BRIDGE, keep=1 / 3),
    ):
        assert whole in heard
    assert heard.count("<LINK>") == 1


def test_a_long_paragraph_is_prose_even_in_a_table_since_mail_is_laid_out_in_them(nvda):
    nvda.open(web_page(f"<table><td>{BRIDGE}</td></table>"))
    nvda.press("NVDA+y")
    assert nvda.listen() == f"<TABLE> <TABLECELL> {skim(BRIDGE)}{END}"


def test_a_link_is_never_heard_without_the_words_that_reverse_it(nvda):
    text = "The new shop, which has never sold <a>alcohol</a> to anybody, opened its doors in the town on Monday."
    nvda.open(web_page(f"<p>{text} The price is <del>forty</del> thirty pounds for each of us.</p>"), speed="3")
    nvda.press("NVDA+y")
    heard = nvda.listen()
    assert "never sold <LINK> alcohol" in heard and "forty" not in heard


def test_past_speed_3_every_sentence_is_either_heard_or_counted(nvda):
    page = nvda.open(web_page(f"<h2>Town news</h2>{PAGE}{STRUCTURED[STRUCTURED.index('<pre>') :]}<h2>More</h2>{PAGE}"))
    nvda.conf["earskim"]["speed"] = "5"
    nvda.press("NVDA+y")
    heard = nvda.listen()
    skipped = sum(map(int, re.findall(r"(\d+) sentences?", heard)))
    assert skipped and skipped + re.sub(r"\*[^.]*\.", "", heard).count(".") == 2 * PAGE.count(".")
    assert re.search(r"1 code block, 1 table, 2 other items skipped\. <HEADING> More", heard)
    assert heard.startswith("<HEADING> Town news")
    page.caret = 0
    nvda.conf["earskim"]["skipsAsTone"] = True
    nvda.press("NVDA+y")
    assert nvda.listen() == re.sub(r"\*[^.]*skipped\.", "<beep>", heard)


def test_a_single_skip_is_counted_too(nvda):
    nvda.open(web_page("<h2>One</h2><p><a>Home</a></p><h2>Two</h2>"), speed="10")
    nvda.press("NVDA+y")
    assert nvda.listen() == f"<HEADING> One *1 other item skipped. <HEADING> Two{END}"


def test_stepping_back_finds_the_sentences_that_stepping_on_found(nvda):
    nvda.open(web_page(f"<h2>Town news</h2>{PAGE}<h2>More</h2><p>{LIBRARY} {BRIDGE}</p><h2>Last</h2>"), speed="5")
    found = {"NVDA+g": [], "NVDA+shift+g": []}
    for chord, places in found.items():
        while nvda.press(chord) or "*No " not in nvda.listen():
            places.append(nvda.document.caret)
    assert len(found["NVDA+g"]) > 2 and [0, *found["NVDA+g"][:-1]] == found["NVDA+shift+g"][::-1]
    assert any(re.match(r"\(\d sentences? skipped\.\) \w", line) for line in nvda.brailled)


def test_another_language_keeps_its_words_and_the_listener_is_told_once(nvda):
    text = "Die Brücke ist für schwere Fahrzeuge nicht mehr sicher und bleibt bis zum Frühjahr geschlossen."
    nvda.open(web_page(f'<p lang="de_DE">{text}</p>' * 2))
    nvda.press("NVDA+y")
    assert nvda.listen() == f"*Text that is not English is skimmed by whole sentences. {text} {text}{END}"


def test_the_skim_is_shown_as_text_on_a_second_press_or_when_speech_is_off(nvda):
    page = nvda.open(web_page(PAGE))
    page.caret = page.text.index("county")
    nvda.press("NVDA+y", repeats=1)
    nvda.listen()
    nvda.speech_mode = SpeechMode.off
    nvda.press("NVDA+y")
    nvda.listen()
    assert nvda.windows == [f"{skim(BRIDGE)}\n{skim(LIBRARY)}\n(End of text.)"] * 2
    nvda.press("NVDA+g")
    nvda.listen()
    nvda.press("NVDA+shift+g")
    nvda.listen()
    assert nvda.brailled == sentences(skim(BRIDGE))[1::-1]


@pytest.mark.parametrize(
    ("change", "heard"),
    [({"synthesizer": "silence"}, ""), ({"speech_mode": SpeechMode.onDemand}, "Preparing the text.")],
)
def test_the_skim_is_shown_when_there_is_no_voice_or_it_speaks_only_on_demand(nvda, change, heard):
    nvda.open(web_page(f"<p>{BRIDGE}</p>"))
    vars(nvda).update(change)
    nvda.press("NVDA+y")
    assert (nvda.listen(), nvda.windows) == (heard, [f"{skim(BRIDGE)}\n(End of text.)"])


@pytest.mark.parametrize("word", ["not", "refund", "rusted"])
def test_a_page_that_grows_above_the_listener_loses_and_repeats_nothing(nvda, word):
    page = nvda.open(web_page("<p>Advert</p>" + PAGE + PAGE.replace("The ", "One ")), speed="1")
    page.caret = len("Advert")
    nvda.press("NVDA+y")
    heard = nvda.listen(until=word)
    page.replace(0, len("Advert"), web_page("<p>A much longer advert.</p><p>And another.</p>"))
    text = " ".join(PARAGRAPHS)
    assert f"{heard} {nvda.listen()}" == f"{text} {text.replace('The ', 'One ')}{END}"
    assert at_caret(page) == "room."


def test_a_page_that_is_replaced_stops_the_reading_with_a_reason(nvda):
    page = nvda.open(web_page(PAGE))
    nvda.press("NVDA+y")
    nvda.listen(until="not")
    page.characters, page.caret = web_page("<p>Please sign in again.</p>").characters, 0
    assert nvda.listen().endswith("*The document changed, so skimming stopped.")
    assert page.caret == 0


@pytest.mark.parametrize("change", [{"is_locked": True}, {"document": web_page("<p>Another.</p>")}])
def test_reading_stops_when_the_screen_locks_or_the_focus_leaves(nvda, change):
    page = nvda.open(web_page(PAGE))
    nvda.press("NVDA+y")
    nvda.listen(until="not")
    vars(nvda).update(change)
    assert "bolts" not in nvda.listen()
    assert page.caret < len(FERRY) / 2 and nvda.profiles == 0


def test_text_edited_between_two_commands_is_read_as_it_now_is(nvda):
    document = nvda.open(edit_field(FERRY))
    nvda.press("NVDA+g")
    nvda.listen()
    nvda.press("delete")
    document.characters[document.caret :] = edit_field("Boats wait.\n" + BRIDGE).characters
    nvda.press("NVDA+shift+y")
    assert nvda.listen() == f"*Full text Boats wait. {BRIDGE}{END}"


def test_ranges_that_have_gone_bad_are_fetched_again(nvda):
    document = nvda.open(edit_field(f"{FERRY}\n{BRIDGE}\n{LIBRARY}"))
    nvda.press("NVDA+g")
    nvda.listen()
    document.age, document.caret = 1, 0
    nvda.press("NVDA+y")
    heard = nvda.listen(until="not")
    document.age = 2
    assert f"{heard} {nvda.listen()}" == skim(*PARAGRAPHS) + END


def test_another_message_in_the_same_window_is_read_and_not_the_last(nvda):
    class ReadingPane(Container):
        def __eq__(self, other):
            return isinstance(other, ReadingPane)

    for text in PARAGRAPHS[:2]:
        nvda.open(ReadingPane(edit_field(text).characters))
        nvda.press("NVDA+y")
        assert nvda.listen() == skim(text) + END


def test_a_program_that_stops_answering_gets_a_reason_and_nvda_gets_the_error(nvda):
    page = nvda.open(web_page(PAGE))
    nvda.press("NVDA+y")
    nvda.listen(until="not")
    page.characters = None
    with pytest.raises(TypeError):
        nvda.listen()
    assert nvda.listen() == "*The document changed, so skimming stopped." and nvda.profiles == 0


def test_places_with_nothing_to_skim_get_a_reason(nvda):
    class Button:
        def makeTextInfo(self, position):
            raise NotImplementedError

    for document, reason in ((Button(), "There is no text to skim here."), (edit_field(""), END.strip())):
        nvda.open(document)
        nvda.press("NVDA+y")
        assert nvda.listen() == reason
    for kind, properties in (("password field", {"isProtected": True}), ("terminal", {"role": Role.TERMINAL})):
        vars(nvda.open(edit_field("hunter2"))).update(properties)
        nvda.press("NVDA+y")
        assert nvda.listen() == f"A {kind} is not skimmed."


def test_a_word_that_word_cannot_find_leaves_the_caret_at_its_paragraph(nvda):
    document = nvda.open(edit_field(f"{LIBRARY}\r{FERRY}\r\x07{BRIDGE}\r", is_like_word=True))
    nvda.press("NVDA+y")
    nvda.listen(until="not")
    nvda.press("control")
    assert at_caret(document).startswith(FERRY)


def test_one_paragraph_longer_than_the_engine_takes_is_skimmed_to_its_end(nvda):
    nvda.open(edit_field(f"{BRIDGE} " * 200 + FERRY), marksWords=False)
    nvda.press("NVDA+y")
    heard = nvda.listen()
    assert heard.count(".") == 603 and "not sail" in heard and len(heard) < 0.8 * len(nvda.document.text)


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([*FERRY.split(), "\r\n", "\n\n", "😀", "\ud83d", "\ufdd0", "\x07", "- ", "。", "“"])),
    st.sampled_from(["1", "2", "10"]),
)
def test_any_text_is_read_to_its_end_in_order_and_whole_at_full_text(nvda, pieces, speed):
    text = " ".join(pieces)
    nvda.open(edit_field(text), speed=speed)
    nvda.press("NVDA+y")
    heard = nvda.listen()
    assert heard.endswith(END.strip()) and "\ufdd0" not in heard
    spoken, written = words(re.sub(r"\*[^.]*\.", "", heard)), iter(words(text))
    assert spoken == words(text) if speed == "1" else all(word in written for word in spoken)
