"""One text or control, as web/assistant/snapshot.js gives it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from earskim.assistant.english.meanings import hint_words, meanings_of

FIELDS = frozenset({"textbox", "select", "combobox", "checkbox", "radio", "slider"})
TOGGLES = frozenset({"checkbox", "radio"})
PRESSABLE = frozenset({"link", "button", "tab", "option", "media", "frame"})
MARGINS = frozenset({"navigation", "banner", "contentinfo", "complementary"})

IDS_PER_FRAME = 1 << 24
"""A part in a frame has its own number, plus this times the identity of the frame's document."""
_PLACES = frozenset({"station", "airport", "city", "location", "address", "port", "stop", "point"})


class Box(NamedTuple):
    """An element, as a range of parts."""

    start: int
    end: int
    series: int
    """Boxes with the same tags and classes all the way up share this number."""
    tag: str


@dataclass(eq=False)
class Part:
    id: int
    """Stays the same while the document lives."""
    place: int
    kind: str
    name: str
    line: int
    region: str = ""
    level: int = 0
    """Of the heading that it is in."""
    column: str = ""
    hint: str = ""
    """The author's id, class and name."""
    caption: str = ""
    """What a button shows, when its name is something else."""
    address: str = ""
    form: int = 0
    posts: bool = False
    submits: bool = False
    is_live: bool = False
    is_new: bool = False
    """It was not there before the last dialog or menu hid the page."""
    is_header: bool = False
    """It heads a column, so a click on it sorts."""
    is_tip: bool = False
    """It comes and goes with the pointer."""
    is_struck: bool = False
    is_mended: bool = False
    """Clickable only through a script."""
    is_label: bool = False
    """Text that was taken as a field's name."""
    is_icon: bool = False
    """Its name is a guess from the hint."""
    is_picture: bool = False
    """A link that shows a picture and no words."""
    is_anchor: bool = False
    """A link to a place on the same page."""
    is_next: bool = False
    is_disabled: bool = False
    is_on: bool = False
    is_toggle: bool = False
    """A button that stays pressed."""
    is_open: bool | None = None
    type: str = ""
    value: str = ""
    is_secret: bool = False
    options: list[str] = field(default_factory=list)
    """Empty strings stand for those that cannot be chosen."""
    is_multiple: bool = False
    is_required: bool = False
    is_read_only: bool = False
    suggests: bool = False
    most_letters: int = 0
    is_numeric: bool = False
    description: str = ""
    placeholder: str = ""
    purpose: str = ""
    problem: str = ""
    site: str = ""
    """The host of the frame that a field is in, if that is not the page's."""
    group: str = ""
    family: str = ""
    """Shared by the radio buttons of one choice."""

    @property
    def is_field(self) -> bool:
        return self.kind in FIELDS

    @property
    def is_control(self) -> bool:
        return self.kind in FIELDS or self.kind in PRESSABLE

    @property
    def leads_away(self) -> bool:
        """A link to "#" or to "javascript:void(0)" is really a button."""
        return bool(self.address) and not self.address.endswith("#") and not self.address.startswith("javascript:")

    @property
    def shows_sign(self) -> bool:
        """To the eye it is only a sign, such as a heart."""
        return bool(self.caption) and not any(map(str.isalnum, self.caption))

    @property
    def is_filled(self) -> bool:
        return self.is_on if self.kind in TOGGLES else bool(self.value)

    @property
    def meanings(self) -> frozenset[str]:
        found = meanings_of(self.name)
        if self.leads_away and self.name.lower() == "add":
            return frozenset()
        if not self.is_field or self.kind in TOGGLES:
            return found
        by_type = {"email": "email", "tel": "phone", "password": "password", "search": "keywords"}.get(self.type)
        found = found or meanings_of(hint_words(self.purpose)) or meanings_of(self.placeholder)
        if self.type == "number" or self.kind == "select":
            found |= meanings_of(hint_words(self.hint)) & {"quantity"}
        if self.options and not self.name:
            found |= meanings_of(self.options[-1]) & {"people"}
        if self.type == "multiline" and not found:
            by_type = "message"
        return found | {by_type} if by_type else found

    @property
    def is_date(self) -> bool:
        if self.kind != "textbox" or self.type not in ("text", "date"):
            return False
        words = {*hint_words(f"{self.name} {self.placeholder} {self.hint}").split()}
        is_named_so = bool(words & {"date", "datepicker", "yyyy"} or self.meanings & {"birth"})
        is_place = self.suggests or words & _PLACES or self.meanings & {"origin", "destination", "place"}
        is_trip = bool(self.meanings & {"start", "end"} or "arrival" in words) and not is_place
        return self.type == "date" or is_named_so or (is_trip and "time" not in words)
