"""Past three times the speed, in other languages, with a focus and against the clock."""

import itertools
import re

import pytest

import earskim
from earskim.dial import Dial, draft
from earskim.dial.minutes import listening_ms
from earskim.dial.sections import sections
from earskim.language.cost import word_cost
from earskim.render import render

KEEPS = [n / 100 for n in range(101)]
FOREIGN = {
    "de": "Die Brücke ist nicht mehr sicher. Der Stadtrat hat sie am Dienstag geschlossen. Eine Fähre bringt die"
    " Pendler über den Fluss. Die Reparatur der Brücke dauert mindestens zwei Jahre.",
    "pt": "A ponte já não é segura para os camiões. A câmara fechou a ponte na terça-feira. Um barco leva os moradores"
    " para a outra margem. As obras vão durar pelo menos dois anos.",
    "zh": "这座旧桥已经不安全了。市议会星期二关闭了这座桥。渡船每天把居民送到河对岸。维修工程至少需要两年时间。",
}
TOWN = "\n\n".join(
    [
        "The town grew around a ford on the river in the twelfth century. Wool merchants built the tall stone houses"
        " that still line the square. A weekly market has been held there ever since.",
        "The football club plays on a muddy pitch behind the station. It won the county cup in two seasons running.",
        "A physician sees patients at the small clinic on Mill Lane every weekday morning. The nearest hospital is"
        " an hour away by road.",
        "Summer brings a festival of brass bands and a race for home-made rafts. Most shops close for the afternoon.",
    ]
)


@pytest.fixture
def page(samples):
    return earskim.skim(earskim.read(samples / "night-trains.html"))


def heard(skim):
    return {offset for start, end in skim.spans for offset in range(start, end)}


def share(skim):
    return sum(map(word_cost, skim.text.split())) / sum(map(word_cost, skim.document.text.split()))


@pytest.mark.parametrize("focus", [None, "Can I bring a dog?"])
def test_the_whole_dial_nests_and_has_no_jump(page, focus):
    skim = earskim.skim(page.document, focus=focus)
    skims = [skim.at(keep) for keep in KEEPS]
    for less, more in itertools.pairwise(skims):
        assert heard(less) <= heard(more)
        assert share(more) - share(less) < 0.1
    assert [share(skim.at(keep)) for keep in (0.1, 0.2, 0.8)] == pytest.approx([0.1, 0.2, 0.8], abs=0.06)
    assert skims[-1].text == page.document.text


def test_ranking_sentences_changes_nothing_at_slower_speeds(page):
    before = [page.at(keep).text for keep in (0.33, 0.5)]
    assert page.at(0.1).text
    assert [page.at(keep).text for keep in (0.33, 0.5)] == before


def test_past_three_times_sentences_leave_whole(page):
    third, fifth = heard(page.at(0.33)), heard(page.at(0.2))
    fates = set()
    for block in page.blocks():
        for start, end in block.sentences:
            words = {token.start for token in block.tokens if start <= token.start < end}
            assert words & third
            assert words & fifth in (set(), words & third)
            fates.add(bool(words & fifth))
    assert fates == {True, False}


def test_the_end_is_headings_with_key_phrases(page):
    document = page.document
    headings = [document.text[block.start : block.end] for block in document.blocks if block.kind == "heading"]
    assert page.at(0).text.split("\n\n") == headings
    groups = {f"({group.name})" for group in document.groups}
    lines = [line for line in render(page.at(0)).strip().split("\n\n") if line not in groups]
    assert lines[::2] == headings
    phrases = [re.fullmatch(r"\(\d+ sentences.* skipped(?:, about (.+))?\)", label)[1] for label in lines[1::2]]
    assert [heading for heading, phrase in zip(headings, phrases, strict=True) if not phrase] == [
        "Not everyone is convinced"
    ]
    assert all(phrase in document.text for phrase in phrases if phrase)


def test_every_skipped_thing_is_counted(read_markup):
    markup = (
        "<h1>Tea</h1><p>Tea grows on hills. It needs rain.</p><pre>brew()</pre><ul><li>Green</li><li>Black</li></ul>"
    )
    skim = earskim.skim(
        read_markup(markup + "<table><tr><th>A</th><th>B</th></tr><tr><td>1</td><td>2</td></tr></table>"), 0
    )
    assert render(skim).startswith("Tea\n\n(2 sentences, 1 code block, 2 list items and 1 table skipped")


def test_without_headings_the_end_is_one_sentence_and_never_silence():
    assert earskim.skim(TOWN, 0).text.count(".") == 1


def test_a_lone_sentence_thins_to_its_topic_only_at_the_very_end():
    skim = earskim.skim("The council closed the bridge yesterday.")
    assert skim.at(0).text == "council."
    assert skim.at(0.1).text == "council closed bridge."


def test_a_claim_does_not_outlive_the_sentence_that_rejects_it():
    skim = earskim.skim(f"The Great Wall of China is visible from the Moon. This is not true. {TOWN}")
    assert all("not true" in skim.at(keep).text for keep in KEEPS if "visible" in skim.at(keep).text)


@pytest.mark.parametrize("focus", [None, "aspirin"])
def test_a_list_item_is_not_heard_without_its_lead_in(read_markup, focus):
    document = read_markup(f"# Safety\n\n{TOWN}\n\nNever take this with:\n\n- Milk\n- Aspirin\n", ".md")
    texts = [earskim.skim(document, focus=focus).at(keep).text for keep in KEEPS[:40:3]]
    assert all("Never take" in text for text in texts if "Aspirin" in text) and "Aspirin" in texts[-1]


@pytest.mark.parametrize("method", ["default", "thesis"])
@pytest.mark.parametrize("language", FOREIGN)
def test_other_languages_are_skimmed_by_whole_sentences(language, method):
    sentences = [sentence.strip() for sentence in re.findall("[^.。]+.", FOREIGN[language])]
    skim = earskim.skim(FOREIGN[language], method=method)
    kept = [sentence for sentence in sentences if sentence in skim.text]
    assert len(kept) == 2 and "".join(skim.text.split()) == "".join("".join(kept).split())
    assert "skipped" in render(skim) and skim.at(0).text


def test_a_book_starts_before_its_end_is_scored(monkeypatch):
    book = earskim.skim("\n\n".join([TOWN] * 100), 0.2)
    assert max(len(section) for section in sections(book.document)) < 100
    scored = []
    monkeypatch.setattr("earskim.dial.draft_block", lambda *given: scored.append(given) or draft.draft_block(*given))
    assert next(book.blocks()).tokens and 0 < len(scored) < 100


@pytest.mark.parametrize("focus", ["clinic", "When can I visit a doctor?"])
def test_a_focus_gets_more_of_the_same_time(focus):
    plain, focused = earskim.skim(TOWN, 0.25), earskim.skim(TOWN, 0.25, focus=focus)
    assert all(word in focused.text for word in ("physician", "clinic", "weekday morning"))
    assert "weekday morning" not in plain.text
    assert share(focused) == pytest.approx(0.25, abs=0.06)


def test_a_focus_on_the_end_of_a_book_is_found_before_most_of_it_is_scored(samples, read_markup, monkeypatch):
    lines = re.sub(r"\|\d", "", (samples.parent / "training" / "skims" / "fiction.txt").read_text("utf-8")).splitlines()
    chapters = ["\n\n".join(lines[at : at + 5]) for at in range(0, len(lines), 5)]
    book = read_markup("".join(f"# Chapter\n\n{text}\n\n" for text in [*chapters, TOWN]), ".md")
    monkeypatch.setattr("earskim.dial.focus.MEASURED_CHARACTERS", len(book.text) // 5)
    scored = []
    monkeypatch.setattr("earskim.dial.draft_block", lambda *given: scored.append(given) or draft.draft_block(*given))
    skim = earskim.skim(book, 0.1, focus="When can I visit a physician?")
    assert next(skim.blocks()).tokens and len(scored) < len(book.blocks) / 3
    assert "weekday morning" in skim.text
    assert [share(skim.at(keep)) for keep in (0.1, 0.25, 0.8)] == pytest.approx([0.1, 0.25, 0.8], abs=0.06)
    assert heard(skim) <= heard(skim.at(0.25)) <= heard(skim.at(0.8)) and skim.at(1).text == book.text


def test_a_focus_finds_a_table_whose_first_cell_has_no_word(read_markup):
    table = "| ? | Fare |\n|---|---|\n| Bicycle | 4 euros |"
    document = read_markup(f"# Town\n\n{TOWN}\n\n{table}\n", ".md")
    assert "Bicycle" in earskim.skim(document, 0.2, focus="bicycle").text
    assert "Bicycle" not in earskim.skim(document, 0.2, focus="clinic").text


def test_a_focus_that_matches_nothing_is_told_and_changes_nothing():
    skim = earskim.skim(TOWN, focus="zebra 9173")
    assert skim.text == earskim.skim(TOWN).text and "Nothing" in skim.notices[0]
    with pytest.raises(earskim.EarskimError, match="at least one word"):
        earskim.skim(TOWN, focus=" ? ")


@pytest.mark.parametrize(("minutes", "rate"), [(1, 175), (3, 175), (1, 450)])
def test_minutes_fit_the_listeners_rate(page, minutes, rate):
    skim = earskim.skim(page.document, minutes=minutes, words_per_minute=rate)
    spoken = sum(map(word_cost, render(skim).split())) / 60_000 * 175 / rate
    assert 0.7 * minutes < spoken < 1.05 * minutes


def test_minutes_that_are_ample_or_too_few(page):
    assert earskim.skim(page.document, minutes=60).keep == 1
    hurried = earskim.skim(page.document, minutes=0.01)
    assert hurried.keep == 0 and "takes longer" in hurried.notices[0]


def test_announcements_come_out_of_the_listening_time(samples):
    lines = (samples.parent / "training" / "skims" / "fiction.txt").read_text("utf-8")
    dial = Dial(earskim.skim(re.sub(r"\|\d", "", lines).replace("\n", "\n\n")).document, "default")
    blocks = range(len(dial.document.blocks))
    assert listening_ms(dial, blocks, 200) / listening_ms(dial, blocks, 1000) == pytest.approx(0.2, rel=0.1)
