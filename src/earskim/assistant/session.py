"""What the dialogue remembers: the page, the cursor, and what is to be said."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING
from urllib.parse import quote, quote_plus

from earskim.assistant.browser.tab import Tab
from earskim.assistant.page.forms import Form
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.page.results import Result
from earskim.assistant.page.wording import sentences
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow
from earskim.render.heard import printable

if TYPE_CHECKING:
    from earskim.assistant.skills.reading import Reading


@dataclass
class Visit:
    """What holds only while one document is open."""

    cursor: int = 0
    """A part's id."""
    unit: str | None = None
    """What "next" moves by."""
    listed: list[int] = field(default_factory=list)
    """What "the second one" counts in."""
    last_field: int = 0
    replaced: Part | None = None
    """The field that was last given another value, as it was before."""
    passed_fields: set[int] = field(default_factory=set)
    reading: "Reading | None" = None
    unfinished: Callable[[], Flow[None]] | None = None
    """The form or checkout that "continue" goes back to."""
    expired_yeses: int = 0
    has_changed_in_place: bool = False
    """A click showed something else without adding to the history."""


@dataclass(repr=False)
class Session:
    tab: Tab
    page: Page = field(default_factory=Page)
    page_behind: Page = field(default_factory=Page)
    """The one that this page replaced."""
    visit: Visit = field(default_factory=Visit)
    earlier_results: int = 0
    """How many were on the pages before this one."""
    opened_from: tuple[str, int, int] | None = None
    """The address of the list that led here, the result's place in it, and the results on earlier pages."""
    titles_behind: list[str] = field(default_factory=list)
    """Of that list's results."""
    last_search: tuple[str, Form] | None = None
    """The address of a search with several fields, and its form as it was sent."""
    skim_level: int = 500
    failed_address: str | None = None
    in_cart: list[str] = field(default_factory=list)
    """Names of what was added, so that "buy it" does not add a second one."""
    actions: int = 0
    """How many have been made on any page."""
    questions: int = 0
    """How many have been put to the user."""
    secrets: set[str] = field(default_factory=set)
    _seen: str = ""
    _said: list[str] = field(default_factory=list)

    def look(self) -> Page:
        # A page that is as it was keeps its results, forms and lines, which are slow to work out.
        if (seen := self.tab.look()) is not None and seen != self._seen:
            page, self._seen = Page.from_snapshot(json.loads(seen)), seen
            if page.replaces(self.page):
                self.visit, self.page_behind = Visit(), self.page
            self.page = page
        return self.page

    def fresh(self, part: Part) -> Part:
        """The same part, as it is now."""
        if found := self.page.by_id.get(part.id):
            return found
        raise Trouble("The page changed before I could finish. Say where am I, or ask again.")

    @property
    def cursor(self) -> Part | None:
        return self.page.by_id.get(self.visit.cursor)

    @property
    def result(self) -> Result | None:
        return self.page.result_of(self.cursor)

    @property
    def progress(self) -> tuple[int, int, int]:
        """Changes whenever something is done, asked or said."""
        return self.actions, self.questions, len(self._said)

    def move_to(self, part: Part, unit: str | None) -> None:
        self.visit.cursor, self.visit.unit = part.id, unit

    def say(self, *pieces: str) -> None:
        self._said += pieces

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """What is said within is dropped, and what was said before is kept."""
        said = self.take_said()
        yield
        self.take_said()
        self.say(said)

    def take_said(self) -> str:
        """On one line, so that a page cannot pass off its words as another reply, and without any password."""
        text, self._said = " ".join(printable(sentences(piece for piece, _ in groupby(self._said))).split()), []
        for secret in sorted(self.secrets, key=len, reverse=True):
            forms = "|".join(map(re.escape, {" ".join(secret.split()), quote(secret), quote_plus(secret)}))
            text = re.sub(forms if len(secret) > 5 else rf"(?<!\w)(?:{forms})(?!\w)", "(hidden)", text, flags=re.I)
        return text
