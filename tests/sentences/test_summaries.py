import json
import math
import subprocess
import sys
from itertools import pairwise

import pytest

import earskim
from earskim.cli import main
from earskim.english.basics.registers import registers
from earskim.errors import OptionError
from earskim.sentences import METHODS
from earskim.sentences.shares import levels_by_count
from earskim.sentences.sheet import Sheet
from earskim.sentences.xsmobile.idf import IdfTable
from earskim.summary import document_sheet

NEWS = [
    "Aldwick council will reopen the town library in May after two years of flood repairs.",
    "The river broke its banks during a storm.",
    '"We are thrilled!" said a neighbour.',
    "Builders replaced the floors of the library.",
    "A cafe will sell tea, for example.",
    "The flood ruined nine thousand library books.",
    "Parking is free on Sundays.",
    "Volunteers dried the rarest maps.",
    "The council paid for the repairs from its reserves.",
    "Thanks for reading!",
]
TEXT = " ".join(NEWS)
every_method = pytest.mark.parametrize("method", METHODS)


def heard(result, sentences=NEWS):
    found = [sentence for sentence in sentences if sentence in result.text]
    assert result.text == " ".join(found)
    return found


@every_method
def test_shares_count_sentences_and_nest(method):
    result = earskim.summarize(TEXT, method=method)
    summaries = [heard(result.at(tenths / 10)) for tenths in range(11)]
    assert [len(summary) for summary in summaries] == [1, *range(1, 11)]
    assert all(set(shorter) <= set(longer) for shorter, longer in pairwise(summaries))
    assert heard(result) == summaries[3] == heard(earskim.summarize(TEXT, sentences=3, method=method))


@pytest.mark.parametrize("method", [name for name in METHODS if name != "default"])
def test_a_papers_method_keeps_its_best_scores(method):
    scores = dict(zip(NEWS, earskim.rank_sentences(NEWS, method), strict=True))
    kept = heard(earskim.summarize(TEXT, sentences=4, method=method))
    assert sorted(map(scores.get, kept)) == sorted(scores.values())[-4:]


def test_the_default_prefers_the_point_to_the_chatter():
    scores = earskim.rank_sentences(NEWS)
    assert max(scores) == scores[0]
    assert min(scores[3], scores[5]) > max(scores[2], scores[4], scores[9])


@pytest.mark.parametrize(
    ("register", "sentences"),
    [
        ("story", ["Ada found a key.", "She hid it.", "Her brother saw."]),
        ("report", ["Ada was born in 1901.", "She sailed in 1920.", "Her ship sank."]),
        ("personal", ["I lost my key.", "Have you seen it?", "It is red."]),
    ],
)
def test_kinds_of_text(register, sentences):
    assert registers(sentences, Sheet(sentences, [0, 0, 0]).words)[register] == 1


def test_the_title_raises_a_sentence():
    scores = earskim.rank_sentences(NEWS, title="Volunteers save rare maps")
    assert scores[7] > max(scores[6], scores[8])
    assert scores[7] > earskim.rank_sentences(NEWS)[7] + 0.3


@pytest.mark.parametrize("count", [1, 3, 2999, 3000])
def test_a_count_is_exact_with_more_sentences_than_levels(count):
    book = "Mill Days\n=========\n\n" + "\n\n".join(f"The mill ground {n} sacks of rye." for n in range(3000))
    text = earskim.summarize(book, sentences=count, method="textrank").text
    assert text.count("sacks") == count
    assert "Mill Days" not in text


def test_a_count_passes_over_a_pair_that_does_not_fit():
    keep, levels = levels_by_count([[3], [0, 1], [2]], 2)
    assert [level <= keep * 1000 for level in levels] == [False, False, True, True]


def test_a_claim_is_not_heard_alone_when_there_is_no_room_for_its_verdict():
    assert earskim.summarize("The water is poisonous. That is false.", sentences=1).text == "That is false."
    assert earskim.summarize("The water is poisonous. That is false.", 0).text.endswith("poisonous. That is false.")


def test_only_prose_is_ranked_and_only_the_full_text_has_the_rest(read_markup):
    page = read_markup(
        "# Bread\n\nRye is dense.[1] Wheat is light.\n\n```\nbake()\n```\n\n| a | b |\n|-|-|\n| c | d |\n\n"
        "- Oats are soft.",
        ".md",
    )
    sheet, spans = document_sheet(page)
    assert [page.text[start:end] for start, end in spans] == sheet.texts
    assert sheet.texts == ["Rye is dense.", "Wheat is light.", "Oats are soft."]
    assert earskim.summarize(page, sentences=3).text == "Rye is dense. Wheat is light.\n\nOats are soft."
    assert earskim.summarize(page, 1).text == earskim.summarize(page, sentences=4).text == page.text


def test_a_page_without_prose_is_not_silent(read_markup):
    assert earskim.summarize(read_markup("# Bread\n\n## Rye", ".md"), method="lead").text == "Bread"


@every_method
@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        ("The ferry is late.", ["The ferry is late."]),
        ("We are here. You are there. So am I.", ["We are here.", "You are there.", "So am I."]),
        ("KEEP THE GATE SHUT. SHEEP GET OUT.", ["KEEP THE GATE SHUT.", "SHEEP GET OUT."]),
        ("?! …", ["?! …"]),
        ("🙂", ["🙂"]),
    ],
)
def test_odd_text_gives_a_sentence(method, text, allowed):
    assert earskim.summarize(text, 0, method=method).text in allowed


@every_method
def test_of_identical_sentences_the_first_is_kept(method):
    assert earskim.summarize(" ".join(["The ferry is late."] * 4), sentences=1, method=method).spans == [(0, 18)]


@every_method
@pytest.mark.parametrize("sentences", [[], [""], ["", " ", "..."], ["the", "of the"], ["a\ud800b", "Two.\nLines."]])
def test_scores_are_finite_floats(method, sentences):
    scores = earskim.rank_sentences(sentences, method)
    assert len(scores) == len(sentences)
    assert all(type(score) is float and math.isfinite(score) for score in scores)


@pytest.mark.parametrize(
    "options", [{"keep": 1.5}, {"keep": math.nan}, {"sentences": 0}, {"sentences": 2.5}, {"method": "thesis"}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(OptionError):
        earskim.summarize(TEXT, **options)


def test_a_text_is_not_ranked_letter_by_letter():
    with pytest.raises(TypeError, match="list of sentences"):
        earskim.rank_sentences(TEXT)


def test_importing_loads_no_numpy():
    subprocess.run([sys.executable, "-c", "import sys, earskim.cli; assert 'numpy' not in sys.modules"], check=True)


@pytest.fixture
def command(tmp_path, capsys):
    path = tmp_path / "news.txt"
    path.write_text(TEXT, "utf-8")
    return lambda *options: (main(["summarize", str(path), *options]), *capsys.readouterr())


def test_the_command_prints_no_skip_labels(command):
    assert command("--keep", "20%", "--method", "lead") == (0, f"{NEWS[0]} {NEWS[1]}\n", "")
    assert json.loads(command("--sentences", "1", "--format", "json")[1])["text"] == NEWS[0]


def test_the_command_takes_an_idf_table(command, tmp_path):
    table = IdfTable.from_documents([earskim.summarize(sentence).document for sentence in NEWS])
    table.save(tmp_path / "idf.json")
    expected = earskim.summarize(TEXT, method="tfidf", idf=table).text
    assert command("--method", "tfidf", "--idf", str(tmp_path / "idf.json")) == (0, expected + "\n", "")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--sentences", "two"], "Sentences must be a whole number of 1 or more, not 'two'."),
        (["--sentences", "inf"], "Sentences must be a whole number of 1 or more, not 'inf'."),
        (["--keep", "30"], "Keep must be a number from 0 to 1, or a percentage, not '30'."),
        (["--idf", "x"], "The default method uses no idf table; add a method that does, such as --method tfidf."),
    ],
)
def test_the_command_explains_a_bad_option(command, options, message):
    assert command(*options) == (2, "", message + "\n")
