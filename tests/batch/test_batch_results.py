"""What a batch makes of each document, and its reports."""

import json
from itertools import islice

import pytest
from reportlab.pdfgen.canvas import Canvas

import earskim
from earskim.batch import table as tables
from earskim.batch.table import as_text
from earskim.cli import main
from earskim.highlight import highlight_page
from earskim.render import render
from tests.batch.piles import by_name, manifest, story, table, write_pile


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, lambda document: render(earskim.summarize(document))),
        ({"sentences": 2, "method": "lead"}, lambda d: render(earskim.summarize(d, sentences=2, method="lead"))),
        ({"make": "skims", "keep": 0.6, "format": "markdown"}, lambda d: render(earskim.skim(d, 0.6), "markdown")),
        ({"make": "highlights"}, highlight_page),
    ],
)
def test_a_result_is_what_the_single_command_gives(batch, out, samples, options, expected):
    assert batch(samples / "sourdough.md", **options)[:4] == (1, 0, 0, 0)
    [line], document = manifest(out), earskim.read(samples / "sourdough.md")
    assert (out / line["result"]).read_text("utf-8") == expected(document)
    assert line["key_phrases"] == earskim.key_phrases(document)
    assert line["sentences"]
    assert all(sentence["text"] in document.text for sentence in line["sentences"])
    assert [row["sentence"] for row in table(out)] == [sentence["text"] for sentence in line["sentences"]]


def test_words_are_counted_as_in_the_outline(batch, out, tmp_path):
    (path := tmp_path / "bridge.md").write_text("# 旧桥\n\n这座旧桥已经不安全了。市议会星期二关闭了这座桥。", "utf-8")
    batch(path)
    assert manifest(out)[0]["words"] == earskim.outline(earskim.read(path))[0].word_count > 10


def test_pages_are_those_of_the_pdf(batch, out, tmp_path):
    pages = ["The harbour opened in spring.", None, "The bridge closed in autumn.", "The ferry runs all winter."]
    canvas = Canvas(str(tmp_path / "report.pdf"))
    canvas.addPageLabel(0, "ROMAN_LOWER")
    canvas.addPageLabel(2, "ARABIC", start=1)
    for number, text in enumerate(pages):
        canvas.drawString(72, 600 - 50 * number, text or "")
        canvas.showPage()
    canvas.save()
    batch("report.pdf", keep=1)
    assert [[*row.values()] for row in table(out)] == [
        ["report.pdf", "1", pages[0], "i"],
        ["report.pdf", "3", pages[2], "1"],
        ["report.pdf", "4", pages[3], "2"],
    ]


def test_a_footnote_keeps_its_page_though_it_is_read_after_a_paragraph_that_runs_on(batch, out, tmp_path):
    words = iter(f"{story('harbour')} ".replace(".", ",").lower().split() * 40)
    canvas = Canvas(str(tmp_path / "report.pdf"))
    for page in (1, 2):
        text = canvas.beginText(72, 760)
        text.setFont("Courier", 11, 14)
        for _ in range(45):
            text.textLine(" ".join(islice(words, 12)).ljust(66, "x")[:66])
        canvas.drawText(text)
        if page == 1:
            canvas.setFont("Courier", 8)
            canvas.drawString(72, 90, "* The dredger was hired from Leith.")
        canvas.showPage()
    canvas.save()
    batch("report.pdf", keep=1)
    last = table(out)[-1]
    assert ("dredger" in last["sentence"], len(last["sentence"]) < 50, last["page"]) == (True, True, "1")


def test_the_table_is_safe_in_excel_and_the_manifest_exact(batch, out, tmp_path):
    said = ['=HYPERLINK("x") is what Zoë typed, twice.', "-5 degrees was the lowest reading 😀."]
    write_pile(tmp_path, {"=sum.txt": "\n\n".join(said)})
    batch("=sum.txt", keep=1)
    assert (out / "sentences.csv").read_bytes().startswith(b"\xef\xbb\xbffile,page,sentence,printed_page\r\n")
    assert [(row["file"], row["sentence"]) for row in table(out)] == [("'=sum.txt", f"'{text}") for text in said]
    assert [sentence["text"] for sentence in manifest(out)[0]["sentences"]] == said


@pytest.mark.parametrize("cell", ["+1", "@x", " =1", "\t=1", "＝1", "007", "1/2", "7-45", "March 5", "1e5", "TRUE"])
def test_what_a_spreadsheet_would_change_is_marked_as_text(cell):
    assert as_text(cell).startswith("'")


def test_other_cells_are_left_alone_unless_a_semicolon_or_their_length_would_break_them():
    assert as_text("It costs 5 - 3 = 2; no more.") == "It costs 5 - 3 = 2; no more."
    assert as_text("See this;=1+1") == "See this;'=1+1"
    assert len(as_text("😀" * 20_000).encode("utf-16-le")) // 2 <= 32_767


def test_rows_that_a_sheet_cannot_hold_go_to_further_files(batch, out, tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "MOST_ROWS", 3)
    write_pile(tmp_path, ["bridge.txt"])
    batch("bridge.txt", keep=1)
    assert [len(table(out, name)) for name in ("sentences.csv", "sentences (2).csv")] == [3, 1]
    batch("bridge.txt", sentences=1)
    assert not (out / "sentences (2).csv").exists()


def test_struck_out_words_are_not_quoted_as_if_they_stood(batch, out, tmp_path):
    write_pile(tmp_path, {"fares.md": "A ticket now costs ~~ten~~ six pounds at the gate."})
    batch("fares.md")
    assert table(out)[0]["sentence"] == "A ticket now costs (struck out: ten) six pounds at the gate."


def test_a_focus_puts_the_right_document_first_with_its_answer(batch, out, tmp_path):
    answer = "Two doctors will leave the clinic in May."
    write_pile(tmp_path / "pile", ["bridge.txt", "library.txt"])
    write_pile(tmp_path / "pile", {"minutes.txt": f"{story('harbour')}\n\n{answer}", "tea.txt": "Tea is hot."})
    batch("pile", focus="When are the physicians leaving, and will the council pay?", sentences=1)
    first, *_, last = manifest(out)
    assert (first["file"][5:], first["rank"]) == ("minutes.txt", 1)
    assert (last["file"][5:], last["rank"]) == ("tea.txt", None)
    assert answer in [sentence["text"] for sentence in first["sentences"] if sentence["is_top"]]
    assert table(out)[0]["rank"] == "1"


def test_bad_files_are_listed_and_counted_and_the_rest_is_done(batch, out, tmp_path, capsys):
    bad = {"empty.txt": "", "cut.pdf": b"%PDF-1.4 and no more", "old.doc": b"\xd0\xcf\x11\xe0 WordDocument"}
    write_pile(tmp_path / "pile", {"good.txt": story("pier"), "photo.jpg": b"\xff\xd8\xff", **bad})
    with pytest.raises(SystemExit, match=r"^3$"):
        main(["batch", "pile", "missing.txt", "-o", "out"])
    printed, lines = capsys.readouterr(), by_name(out)
    assert printed.out.startswith("1 document done, 4 bad, 1 other file skipped. ")
    assert {name for name, line in lines.items() if line["status"] == "bad"} == {*bad, "missing.txt"}
    assert "save it as .docx" in lines["old.doc"]["reason"]
    assert all(lines[name]["reason"] in printed.err for name in bad)
    assert main(["batch", "pile/good.txt", "-o", "other", "--format", "json"]) == 0
    assert json.loads((tmp_path / "other/summaries/pile/good.txt.json").read_bytes())


@pytest.mark.parametrize(
    "options",
    [
        ["--make", "poems"],
        ["--make", "skims", "--sentences", "2"],
        ["--make", "skims", "--method", "lead"],
        ["--make", "highlights", "--format", "text"],
        ["--focus", "?"],
        ["--workers", "0"],
        ["--timeout", "never"],
        ["--cluster", "http://127.0.0.1:1/status"],
    ],
)
def test_a_mistaken_option_is_one_sentence_and_makes_no_folder(batch, out, samples, options, capsys):
    assert main(["batch", str(samples), "-o", "out", *options]) == 2
    assert capsys.readouterr().err.count("\n") == 1
    assert not out.exists()


def test_a_document_that_opens_with_its_contents_goes_by_its_file_name(batch, out, tmp_path):
    write_pile(tmp_path / "pile", {"a.md": f"# Contents\n\n{story('dam')}", "b.md": f"# Dams\n\n{story('dam')}"})
    batch("pile")
    assert [line["title"] for line in manifest(out)] == [None, "Dams"]
