"""The ready file, and the parts of the script that must agree with Python."""

import gzip
import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest

import earskim
from earskim.cli import main
from earskim.render.assets import read_asset
from earskim.site.script import script_text
from scripts.check import ROOT
from tests.responsive.pages import page_with

SPLITS = [
    "Dr. Ames met Mrs. O'Neil at 5 p.m. on Jan. 20. |It rained! |Did it stop? |No.",
    "See Fig. 3 for more. |J. R. Smith paid $4.50, e.g. Monday. |12 people came.",
    "“Stop!” Mary said. |“We can't.” |(It was late.) |They left.[1][2] |It sank.3 |Nobody knows.",
    "1. Buy a ticket at example.com. |Take 5 mg. daily... or not. |It is the U.S. Navy's.",
    "Er kam am 3. Oktober, z. B. Montag. |Ökologie zählt. |« Il pleut. » |Ça va.",
    "船は七時に出ます。|「遅いですか？」|いいえ。",
    "नाव जाती है। |कोहरा है। ",
]


@pytest.fixture
def call(visit):
    """Runs a function of one of the script's source modules."""
    modules = {f"/{name}.js": read_asset(f"responsive/{name}.js") for name in ("textrank", "splitting")}
    page = visit(page_with(), modules).page
    run = "([module, name, inputs]) => import(module).then((own) => inputs.map((x) => [...own[name](x)]))"
    return lambda module, name, inputs: page.evaluate(run, [module, name, inputs])


def test_the_ready_file_is_built_from_the_sources_and_is_small():
    command = [shutil.which("npm"), "run", "--silent", "bundle"]
    built = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=True).stdout
    assert script_text().strip() == built.strip(), "Run npm run build."
    assert len(gzip.compress(script_text().encode(), 6)) < 6000
    assert script_text().isascii()
    assert "</script" not in script_text()


def test_the_command_prints_or_writes_the_script(capsys, tmp_path):
    assert main(["site", "script"]) == 0
    assert capsys.readouterr().out == script_text()
    assert main(["site", "script", "-o", str(tmp_path / "text-summary.js")]) == 0
    assert (tmp_path / "text-summary.js").read_text() == script_text()
    assert main(["site", "script", "-o", str(tmp_path / "missing" / "a.js")]) == 2
    assert capsys.readouterr().err.startswith("There is no folder")


def _random_texts():
    chance = random.Random(1)
    words = [f"w{number}" for number in range(400)]
    weights = [1 / place for place in range(1, 401)]
    for size in (2, 5, 21, 60, 300):
        lengths = (chance.choice((1, 2, chance.randint(3, 30), chance.randint(3, 150))) for _ in range(size))
        yield [" ".join(chance.choices(words, weights, k=length)) for length in lengths]


def test_textrank_gives_the_scores_that_python_gives(call):
    cases = [*json.loads(Path(__file__).with_name("reference_cases.json").read_bytes()).values(), *_random_texts()]
    for sentences, scores in zip(cases, call("/textrank.js", "textRank", cases), strict=True):
        assert scores == pytest.approx(earskim.rank_sentences(sentences, method="textrank"), abs=1e-7), sentences


def test_text_with_no_spaces_is_ranked_by_its_characters(call):
    [scores] = call("/textrank.js", "textRank", [["渡轮晚点", "渡轮七点从码头出发", "码头有雾", "猫"]])
    assert scores[1] > max(scores[0], scores[2]) > scores[3]


def test_sentences_are_found(call):
    texts = [marked.replace("|", "") for marked in SPLITS]
    found = call("/splitting.js", "splitSentences", texts)
    assert ["|".join(text[a:b] for a, b in spans) for text, spans in zip(texts, found, strict=True)] == SPLITS
