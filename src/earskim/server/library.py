"""Takes sources in, and keeps the few documents in use in memory. The database has the last word on which exist."""

import hashlib
import textwrap
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from earskim.document import Document
from earskim.readers.formats import read_in_stages
from earskim.readers.stages import Stage
from earskim.render.heard import printable
from earskim.server.arrivals import Arrival
from earskim.server.errors import NotFoundError, StorageError
from earskim.server.opened import OpenDocument
from earskim.server.relocating import Relocator, is_revision
from earskim.server.storage.database import Database
from earskim.server.storage.marks import Marks
from earskim.server.storage.shelf import Card, Unread
from earskim.server.storage.stores import Store, Stores

MOST_OPEN = 32
MOST_OPEN_CHARACTERS = 5_000_000
"""Besides the longest document, or a huge book and any other would push each other out at every request."""
_MOST_NAMESAKES = 8
_LONGEST_TITLE = 300


class Library:
    def __init__(self, database: Database) -> None:
        self.database, self.stores = database, Stores(database)
        self._open: dict[str, OpenDocument] = {}
        """The one used last comes last."""
        self._lock, self._loading = threading.Lock(), threading.Lock()

    def add(self, arrival: Arrival, *, reads_on: bool = True) -> str:
        """The id of the document, once its start has been read.

        Without `reads_on`, the rest is left to a server, which can be reached only through the file.
        """
        try:
            id = self._add(self.stores.file, arrival, reads_on)
            self.stores.note_saved(id)
        except StorageError as error:
            if not reads_on:
                raise
            id = self._add(self.stores.memory, arrival, reads_on)
            self.stores.note_unsaved(id, error)
        return id

    def get(self, id: str) -> OpenDocument:
        try:
            return self._get(self.stores.of(id), id)
        except NotFoundError:
            self.release_forgotten()
            raise
        except StorageError:
            if opened := self._open.get(id):
                return opened
            raise

    def marks(self, id: str) -> Marks:
        return self.stores.of(id).marks

    def touch(self, id: str) -> None:
        """Makes it the most recent, which is no reason to refuse it."""
        with suppress(StorageError):
            self.stores.of(id).shelf.touch(id)

    def release_forgotten(self) -> None:
        """Drop from memory what is no longer stored, whichever process removed it."""
        with self._loading, suppress(StorageError):
            stored = self.stores.ids()
            with self._lock:
                for id in self._open.keys() - stored:
                    self._open.pop(id).abandon()

    def _add(self, store: Store, arrival: Arrival, reads_on: bool) -> str:
        known, namesakes = store.shelf.cards_from(arrival.origin), store.shelf.cards_called(arrival.label)
        # The same name and bytes are the same file, even if it has moved or was uploaded the last time.
        for card in known if arrival.location and known else namesakes:
            if card.edition == arrival.edition:
                if reads_on:
                    self._get(store, card.id)  # Its stored copy may be damaged.
                # The file may soon take writes again, and then the place is kept.
                with suppress(StorageError):
                    store.shelf.touch(card.id, arrival.origin if arrival.location else None)
                return card.id
        unread = Unread(arrival.source, arrival.choices)
        stages = _stages(unread)
        stage = next(stages)
        earlier = self._earlier_edition(store, arrival, known, stage.document)
        if earlier and (store.marks.place(earlier.id) or store.marks.bookmarks(earlier.id)):
            while not stage.is_whole:
                stage = next(stages)
        document = stage.document
        card = Card(
            id=earlier.id if earlier else _new_id(arrival, namesakes),
            origin=arrival.origin,
            edition=arrival.edition,
            title=_title(document, arrival) + arrival.part,
            source=arrival.label,
            is_from_internet=arrival.is_from_internet,
            length=len(document.text),
        )
        move = Relocator(document) if earlier and stage.is_whole else None
        with self._loading:
            store.shelf.put(card, document if stage.is_whole else unread, move)
            if reads_on:
                self._hold(store, card, stage, stages)
        return card.id

    def _earlier_edition(self, store: Store, arrival: Arrival, known: list[Card], document: Document) -> Card | None:
        if arrival.location:
            return known[0] if known else None
        # Many files are called download.pdf, and one must not take the place and bookmarks of another.
        for card in known[:_MOST_NAMESAKES] if arrival.is_named else []:
            if is_revision(self._get(store, card.id).now.document.text, document.text):
                return card
        return None

    def _get(self, store: Store, id: str) -> OpenDocument:
        while not (opened := self._held(store.shelf.card(id)) or self._load(store, id)):
            pass
        return opened

    def _held(self, card: Card) -> OpenDocument | None:
        with self._lock:
            if (opened := self._open.get(card.id)) is None or opened.card.edition != card.edition:
                return None
            self._open[card.id] = self._open.pop(card.id)
            return opened

    def _load(self, store: Store, id: str) -> OpenDocument | None:
        """None if another process replaced it just now."""
        with self._loading:
            card = store.shelf.card(id)
            if (opened := self._held(card)) or (content := store.shelf.content(card)) is None:
                return opened
            stages = iter([Stage(content, is_whole=True)]) if isinstance(content, Document) else _stages(content)
            first = next(stages)
            if first.is_whole and isinstance(content, Unread):
                _finish(store, card, first.document)
            return self._hold(store, card, first, stages)

    def _hold(self, store: Store, card: Card, first: Stage, rest: Iterator[Stage]) -> OpenDocument:
        opened = OpenDocument(card, first)
        with self._lock:
            if replaced := self._open.pop(card.id, None):
                replaced.abandon()
            self._open[card.id] = opened
        self._make_room(card.id)
        if not first.is_whole:
            opened.read_on(rest, partial(self._grown, store, card))
        return opened

    def _grown(self, store: Store, card: Card, document: Document) -> None:
        self._make_room(card.id)
        _finish(store, card, document)

    def _make_room(self, staying: str) -> None:
        with self._lock:
            spare = [id for id, each in self._open.items() if each.now.is_whole and id != staying]
            while spare and (len(self._open) > MOST_OPEN or self._characters() > MOST_OPEN_CHARACTERS):
                del self._open[spare.pop(0)]

    def _characters(self) -> int:
        return sum(sorted(len(each.now.document.text) for each in self._open.values())[:-1])


def _finish(store: Store, card: Card, document: Document) -> None:
    # The source stays stored, so nothing is lost but the time to read it again.
    with suppress(StorageError):
        store.shelf.finish(card, document)


def _stages(unread: Unread) -> Iterator[Stage]:
    return read_in_stages(unread.source, **unread.choices._asdict())


def _new_id(arrival: Arrival, namesakes: list[Card]) -> str:
    """Two tabs that open one source at once arrive at one id."""
    taken = sorted(card.id for card in namesakes if card.edition != arrival.edition)
    return hashlib.sha256(ascii((arrival.origin, arrival.edition, taken)).encode()).hexdigest()[:16]


def _title(document: Document, arrival: Arrival) -> str:
    if title := " ".join(printable(document.title or "").split()):
        return title[:_LONGEST_TITLE]
    if arrival.is_named:
        return arrival.label[:_LONGEST_TITLE]
    opening = printable(document.text[: min(document.blocks[0].end, _LONGEST_TITLE)])
    return textwrap.shorten(opening, 60, placeholder="") or opening[:60]
