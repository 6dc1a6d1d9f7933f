"""Documents that behave as NVDA's source says its text ranges do. They are no proof of how real ones behave."""

import re
from enum import Enum
from html.parser import HTMLParser
from itertools import count, groupby
from typing import NamedTuple

Role = Enum(
    "Role", "SECTION HEADING LINK LIST LISTITEM TABLE TABLECELL GRAPHIC MATH DELETED_CONTENT EDITABLETEXT TERMINAL"
)
State = Enum("State", "FOCUSABLE READONLY")
ROLES = {"h1": "HEADING", "h2": "HEADING", "a": "LINK", "ul": "LIST", "li": "LISTITEM", "table": "TABLE"}
ROLES |= {"td": "TABLECELL", "img": "GRAPHIC", "math": "MATH", "del": "DELETED_CONTENT"}
BLOCKS = {"p", "h1", "h2", "li", "td", "pre"}
IDS = count()
# Word has each page in an edit field, and NVDA takes MULTILINE from the states of every UI Automation field.
WORD_PAGE = {"role": Role.EDITABLETEXT, "states": set(State), "runtimeID": (42, 1)}


class FieldCommand(NamedTuple):
    command: str
    field: dict


class Character(NamedTuple):
    letter: str
    paragraph: int
    controls: tuple = ()
    format: dict | None = None


class _Markup(HTMLParser):
    def __init__(self):
        super().__init__()
        self.characters, self._controls, self._formats, self._paragraph = [], (), [{"language": "en"}], next(IDS)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        field = {"role": Role[ROLES.get(tag, "SECTION")], "uniqueID": next(IDS), "IAccessible2::attribute_tag": tag}
        self._controls += (field | {"table-layout": "layout" in given},)
        self._formats.append({"language": given["lang"]} if "lang" in given else self._formats[-1])
        self._paragraph = next(IDS) if tag in BLOCKS else self._paragraph

    def handle_endtag(self, tag):
        self._controls = self._controls[:-1]
        self._formats.pop()

    def handle_data(self, data):
        self.characters += [Character(letter, self._paragraph, self._controls, self._formats[-1]) for letter in data]


class TextInfo:
    def __init__(self, obj, start, end):
        self.obj, self.start, self.end, self._age = obj, start, end, obj.age

    def _check(self):
        """UI Automation and Word fail on a range whose text has been replaced."""
        if self._age != self.obj.age:
            raise OSError("The element is not available.")

    @property
    def text(self):
        self._check()
        return "".join(character.letter for character in self.obj.characters[self.start : self.end])

    def getTextWithFields(self, formatConfig=None):
        items, open_ = [], ()
        for (controls, format), run in groupby(self.obj.characters[self.start : self.end], lambda each: each[2:]):
            while controls[: len(open_)] != open_:
                items.append(FieldCommand("controlEnd", open_[-1]))
                open_ = open_[:-1]
            items += [FieldCommand("controlStart", dict(control)) for control in controls[len(open_) :]]
            # Browse mode leaves icon fonts' characters out of the fields, but not out of the plain text.
            text = re.sub("[\ue000-\uf8ff]", "", "".join(character.letter for character in run))
            items += [FieldCommand("formatChange", format or {}), text]
            open_ = controls
        return items + [FieldCommand("controlEnd", control) for control in reversed(open_)]

    def copy(self):
        return TextInfo(self.obj, self.start, self.end)

    def collapse(self, end=False):
        if end and self.obj.is_like_word and self.end >= len(self.obj.characters):
            raise RuntimeError
        self.start = self.end = self.end if end else self.start

    def expand(self, unit):
        assert unit == "paragraph"
        self.start, self.end = self.obj.paragraph_at(self.start)

    def move(self, unit, direction, endPoint=None):
        assert (unit, direction, endPoint) in [("paragraph", 1, "end"), ("paragraph", -1, "start")]
        if direction > 0 and self.end <= len(self.obj.characters):
            # An edit field lets a range move to one place past its end.
            self.end = max(self.obj.paragraph_at(self.end)[1], self.end + 1)
            return 1
        if direction < 0 and self.start:
            self.start = self.obj.paragraph_at(self.start - 1)[0]
            return -1
        return 0

    def setEndPoint(self, other, which):
        assert which == "endToStart"
        self.end = other.start

    def compareEndPoints(self, other, which):
        other._check()
        mine, theirs = {"startToStart": (self.start, other.start), "endToEnd": (self.end, other.end)}[which]
        return (mine > theirs) - (mine < theirs)

    def moveToCodepointOffset(self, offset):
        if self.obj.is_like_word and "\x07" in self.text:
            raise RuntimeError("Unable to find desired offset in TextInfo.")
        return TextInfo(self.obj, self.start + offset, self.start + offset)

    def updateCaret(self):
        self.obj.caret = self.start


class Container:
    def __init__(self, characters, is_like_word=False):
        self.characters, self.is_like_word, self.caret, self.age = characters, is_like_word, 0, 0

    @property
    def text(self):
        return "".join(character.letter for character in self.characters)

    def makeTextInfo(self, position):
        assert position == "caret"
        return TextInfo(self, self.caret, self.caret)

    def paragraph_at(self, offset):
        if offset >= len(self.characters):
            return offset, offset
        start, end, paragraph = offset, offset, self.characters[offset].paragraph
        while start and self.characters[start - 1].paragraph == paragraph:
            start -= 1
        while end < len(self.characters) and self.characters[end].paragraph == paragraph:
            end += 1
        return start, end

    def replace(self, start, end, other):
        """The caret moves with its text."""
        self.characters[start:end] = other.characters
        self.caret += (len(other.characters) - (end - start)) * (self.caret >= end)


def web_page(markup):
    parser = _Markup()
    parser.feed(markup)
    return Container(parser.characters)


def edit_field(text, is_like_word=False):
    lines = [(line, next(IDS)) for line in re.findall(r"[^\r\n]*(?:\r\n|\r\x07|\r|\n|$)", text)]
    page = (WORD_PAGE,) * is_like_word
    return Container([Character(letter, number, page) for line, number in lines for letter in line], is_like_word)
