"""The process that the add-ons start, over its real pipes."""

import io
import json
import struct
import subprocess
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from earskim.addons.framing import framed, read_frame
from earskim.addons.host import engine_command
from earskim.addons.live_page import Page, page_block
from earskim.levels import STOPS
from earskim.server.plain_blocks import block_levels
from tests.extension.pages import FERRY, TICKETS
from tests.server.running import environment
from tests.server.sites import units


def run_engine(tmp_path, requests, *flags):
    program, *arguments = engine_command()
    command = [program, *flags, *arguments]
    ended = subprocess.run(command, input=requests, env=environment(tmp_path), capture_output=True, timeout=90)
    stream = io.BytesIO(ended.stdout)
    return [*map(json.loads, iter(lambda: read_frame(stream), None))], ended


def block(text, *marks, kind="paragraph"):
    return {"text": text, "kind": kind, "list_depth": 0, "language": None, "marks": [*marks]}


def heard(text, levels, level):
    return "".join(text[start:end] for start, end, least in levels["runs"] if least <= level)


def test_it_answers_as_the_server_does_without_loading_the_server(tmp_path):
    texts = [FERRY, " ", "Half \ud83d an emoji."]
    requests = framed({"id": 7, "type": "hello"}) + framed({"id": 8, "type": "levels", "blocks": texts})
    (hello, levels), ended = run_engine(tmp_path, requests, "-X", "importtime")
    assert (hello["id"], hello["stops"][0]) == (7, {"level": 1000, "name": "Full text"})
    assert levels == json.loads(json.dumps({"id": 8, "blocks": block_levels(texts, None)}))
    assert b"onnxruntime" in ended.stderr
    assert b"fastapi" not in ended.stderr
    assert ended.returncode == 0


def test_each_bad_request_gets_a_sentence_and_the_next_is_served(tmp_path):
    bad = [
        {"type": "dance"},
        {"type": "levels", "blocks": [1]},
        {"type": "levels", "blocks": ["a " * 100_001]},
        {"type": "page", "language": None, "blocks": [block("Text.", [0, 1])]},
        {"type": "page", "language": None, "blocks": [block("Text.", kind="poem")]},
        {"type": "speak", "lines": ["Text."], "words_per_minute": 200},
        {"type": "speak", "lines": [], "words_per_minute": 5},
        {"type": "reader", "address": "http://site.test/", "markup": "<p></p>"},
    ]
    junk = b"".join(struct.pack("=I", len(body)) + body for body in (b"\xff{", b"[]", b"[" * 100_000))
    good = framed({"id": 99, "type": "levels", "blocks": [FERRY]})
    requests = junk + b"".join(framed({"id": id, **request}) for id, request in enumerate(bad)) + good + good[:9]
    answers, ended = run_engine(tmp_path, requests)
    refusals = [answer["message"] for answer in answers if answer["id"] != 99]
    assert len(refusals) == len(answers) - 1 == len(bad) + 3
    assert all(message.endswith(".") and "fault" not in message for message in refusals)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_typing_at_it_ends_it_with_a_sentence(tmp_path):
    answers, ended = run_engine(tmp_path, b"hello\n")
    assert (answers, ended.returncode, len(ended.stderr.splitlines())) == ([], 1, 1)


def test_a_link_brings_what_it_needs_and_no_more():
    text = f"The shop on the corner, which never sold alcohol to anyone at all, closed last spring. {TICKETS}"
    start = text.index("alcohol")
    (levels,) = Page([page_block(block(text, [start, start + 7, "link"]))], None).levels()
    for level in STOPS:
        skim = heard(text, levels, level)
        assert "never sold alcohol" in skim or "shop" not in skim
    assert "never sold alcohol" in heard(text, levels, 333)
    assert len(heard(text, levels, 333)) < 0.8 * len(text)


def test_ranking_later_changes_nothing_at_the_speeds_that_drop_only_words():
    page = Page([page_block(block(text)) for text in (FERRY, TICKETS)], None)
    for text, early, late in zip((FERRY, TICKETS), page.levels(is_ranked=False), page.levels(), strict=True):
        assert all(heard(text, early, level) == heard(text, late, level) for level in STOPS if level >= 333)
        assert heard(text, early, 100) == heard(text, early, 330) != heard(text, late, 100)


def test_a_soft_hyphen_changes_nothing():
    text = FERRY.replace("must not", "can\xadnot")
    ((soft,), (plain,)) = (block_levels([each], None) for each in (text, text.replace("\xad", "")))
    for level in STOPS:
        assert heard(text, soft, level).replace("\xad", "") == heard(text.replace("\xad", ""), plain, level)


_PARTS = st.sampled_from(
    [*FERRY.split()[:20], " ", " ", "\n", "\u2028", "\xad", "\u200b", "🙂", "\ud83d", ". ", "[1]", "("]
)
_MARKS = st.tuples(st.integers(0, 60), st.integers(0, 9), st.sampled_from(["link", "code", "note_mark", "deleted"]))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(_PARTS, max_size=40).map("".join), st.lists(_MARKS, max_size=3))
def test_runs_cover_any_block(text, drawn):
    marks, end = [], 0
    for gap, length, kind in drawn:
        marks.append([end + gap, end := end + gap + length, kind])
    length = units(text.replace("\ud83d", "?"))
    for levels in (*block_levels([text], None), *Page([page_block(block(text, *marks))], None).levels()):
        if levels and text:
            runs = levels["runs"]
            assert (runs[0][0], runs[-1][1]) == (0, length)
            assert all(one[0] < one[1] == other[0] for one, other in pairwise(runs))
