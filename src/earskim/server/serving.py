"""Warms up the reader's server and runs it."""

import socket
import sys
import threading
from contextlib import suppress

from earskim.dial import Dial
from earskim.errors import EarskimError
from earskim.readers.text import read_text
from earskim.server.access import Access
from earskim.server.heap import share_one_heap
from earskim.server.library import Library
from earskim.server.stretches import Scorer, plan
from earskim.words import DEFAULT_METHOD

_SWITCH_SECONDS = 0.0005
"""Speech takes Python's lock back dozens of times, and would wait the usual 5 ms for a scoring thread at each."""
_WARM_UP = "The reader is ready, and it has not lost your place. It reads 3 pages in a minute.\n\nPress a key to start."


def _warm_up(library: Library, scorer: Scorer, document: str | None) -> None:
    """Do now what the first requests would wait for. What fails is told when it is asked for."""
    from earskim.speech.saying import say

    with suppress(EarskimError):
        say(_WARM_UP)
    Dial(read_text(_WARM_UP), DEFAULT_METHOD).score(0, 0)
    if document is not None:
        with suppress(EarskimError):
            opened = library.get(document)
            place = opened.now.utf16.to_units(library.marks(document).place(document))
            scorer.stretch(plan(opened, place, place, None), opened.card.edition)


def serve(listener: socket.socket, library: Library, access: Access, document: str | None = None) -> None:
    """Until the process is interrupted."""
    share_one_heap()
    scorer = Scorer()
    threading.Thread(target=_warm_up, args=(library, scorer, document), daemon=True).start()

    from earskim.server.app import make_app
    from earskim.server.hosting import host

    sys.setswitchinterval(_SWITCH_SECONDS)
    host(make_app(library, access, scorer), listener)
