"""The server's size does not grow with the documents and requests that it has had."""

import gc
import platform
import subprocess
import sys
import threading
import weakref

import pytest

from earskim.document import Document
from earskim.server import library as libraries
from earskim.server import stretches
from earskim.server.arrivals import from_upload
from earskim.server.storage.database import Database
from tests.server.sites import book, paragraphs


def test_books_that_grow_after_they_are_opened_push_older_ones_out(tmp_path, monkeypatch):
    monkeypatch.setattr(libraries, "MOST_OPEN_CHARACTERS", 100_000)
    library, opened = libraries.Library(Database(tmp_path)), []
    for seed in range(3):
        others = set(threading.enumerate())
        id = library.add(from_upload(f"{seed}.epub", book("\n\n".join(paragraphs(500, seed)))))
        opened.append(weakref.ref(library.get(id)))
        assert len(library.get(id).whole().document.text) > 100_000
        for reading in set(threading.enumerate()) - others:
            reading.join()
    gc.collect()
    assert [each() is not None for each in opened] == [False, False, True]


def test_documents_and_their_scores_are_let_go(tmp_path, monkeypatch):
    monkeypatch.setattr(libraries, "MOST_OPEN", 3)
    library, scorer, texts = libraries.Library(Database(tmp_path)), stretches.Scorer(), set()
    for seed in range(8):
        opened = library.get(library.add(from_upload(f"{seed}.txt", paragraphs(1, seed)[0].encode())))
        for focus in (None, "tide"):
            assert scorer.stretch(stretches.plan(opened, 0, 0, focus), opened.card.edition)["blocks"]
        texts.add(opened.now.document.text)
    gc.collect()
    assert sum(type(each) is Document and each.text in texts for each in gc.get_objects()) == 3


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only glibc gives each thread a heap.")
def test_six_threads_that_each_use_20_megabytes_in_turn_do_not_keep_120():
    script = """
import resource, threading
from earskim.server.heap import share_one_heap

def work(done, kept):
    pieces = [b"x" * 50_000 for _ in range(400)]
    kept.append(b"x" * 50_000)
    del pieces
    done.set()
    threading.Event().wait()

def megabytes():
    return int(open("/proc/self/statm").read().split()[1]) * resource.getpagesize() >> 20

share_one_heap()
before, kept = megabytes(), []
for _ in range(6):
    threading.Thread(target=work, args=(done := threading.Event(), kept), daemon=True).start()
    done.wait()
print(megabytes() - before)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert int(done.stdout) < 50
