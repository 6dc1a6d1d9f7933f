"""A page's text as the script sees it. web/responsive/blocks.js must find the same text in the same blocks.

The HTML reader will not do here: it rewrites text for the ear, and the script knows a block by its exact text.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from lxml import etree
from lxml.html import HtmlElement

from earskim.document import BlockKind, Inline, InlineKind
from earskim.readers.html.tree import language_of
from earskim.readers.passages import Passage

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
BLOCKS = HEADINGS | frozenset(
    """address details dt fieldset figure footer header nav pre table article aside audio blockquote body canvas center
    dd div dl figcaption form hr iframe li main ol p section summary td th tr ul video""".split()
)
UNREAD = frozenset("audio canvas iframe math select svg textarea video head noscript script style template".split())
_INLINE_KINDS = {
    "a": InlineKind.LINK,
    "sup": InlineKind.SUPERSCRIPT,
    **dict.fromkeys(("del", "s", "strike"), InlineKind.DELETED),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), InlineKind.CODE),
}
# JavaScript's white space, which is not quite Python's.
_SPACE = re.compile("[\t-\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]+")
_TEX = re.compile(r"\\[(\[]|\$\$|\$[^$]*\\[a-z]")


class PageBlock(NamedTuple):
    passage: Passage
    """A run of white space is one character: a line feed if it holds a line break, and otherwise a space."""
    article: int
    """The number of the article element that holds it, or 0."""
    has_formula: bool
    """A formula's words are not in the text, so the words around it cannot be judged."""

    @property
    def text(self) -> str:
        return self.passage.text.replace("\n", " ")


@dataclass(frozen=True, slots=True)
class _Setting:
    """What the elements around a text say about it."""

    kind: BlockKind = BlockKind.PARAGRAPH
    list_depth: int = 0
    article: int = 0
    language: str | None = None
    marks: tuple[tuple[InlineKind, HtmlElement], ...] = ()


@dataclass
class _Collector:
    setting: _Setting | None = None
    pieces: list[str] = field(default_factory=list)
    length: int = 0
    gap: str = ""
    marked: dict[HtmlElement, Inline] = field(default_factory=dict)
    has_formula: bool = False

    def write(self, raw: str | None, setting: _Setting) -> None:
        spaced = _SPACE.sub(" ", raw or "")
        self.gap = self.gap or " " * spaced.startswith(" ")
        if not (text := spaced.strip(" ")):
            return
        gap = self.gap if self.length else ""
        start = self.length + len(gap)
        self.pieces += [gap, text]
        self.setting, self.length, self.gap = self.setting or setting, start + len(text), " " * spaced.endswith(" ")
        for kind, element in setting.marks:
            opened = self.marked.get(element)
            self.marked[element] = Inline(kind, opened.start if opened else start, self.length)

    def finish(self) -> list[PageBlock]:
        if not (setting := self.setting):
            return []
        text = "".join(self.pieces)
        inlines = tuple(_as_meant(inline, element, text) for element, inline in self.marked.items())
        rank = int(setting.kind is BlockKind.HEADING)
        passage = Passage(text, setting.kind, inlines, rank, setting.list_depth, language=setting.language)
        return [PageBlock(passage, setting.article, self.has_formula or bool(_TEX.search(text)))]


def _as_meant(inline: Inline, element: HtmlElement, text: str) -> Inline:
    """Raised text is a note mark if it is a link or follows punctuation. Otherwise it may be an exponent."""
    if inline.kind is not InlineKind.SUPERSCRIPT:
        return inline
    is_link = element.find("a") is not None or next(element.iterancestors("a"), None) is not None
    is_mark = is_link or text.endswith((".", ",", ";", "”"), 0, inline.start)
    return replace(inline, kind=InlineKind.NOTE_MARK) if is_mark else inline


def _inside(element: HtmlElement, outer: _Setting, articles: Iterator[int]) -> _Setting:
    tag, setting = element.tag, outer
    if tag in _INLINE_KINDS and all(kind is not _INLINE_KINDS[tag] for kind, _ in outer.marks):
        return replace(outer, marks=(*outer.marks, (_INLINE_KINDS[tag], element)))
    if tag in BLOCKS and (language := language_of(element)):
        setting = replace(setting, language=language)
    if tag == "article":
        return replace(setting, article=next(articles))
    if tag in HEADINGS or tag == "pre":
        return replace(setting, kind=BlockKind.CODE if tag == "pre" else BlockKind.HEADING)
    if tag == "li" and outer.kind is not BlockKind.CODE:
        return replace(setting, kind=BlockKind.LIST_ITEM, list_depth=outer.list_depth + 1)
    return setting


def page_blocks(root: HtmlElement) -> list[PageBlock]:
    blocks: list[PageBlock] = []
    collector, settings = _Collector(), [_Setting()]
    events = etree.iterwalk(root, events=("start", "end"))
    articles = count(1)
    for event, element in events:
        tag = element.tag
        if tag in BLOCKS:
            blocks += collector.finish()
            collector = _Collector()
        if event == "end":
            settings.pop()
            collector.write(element.tail, settings[-1])
            continue
        settings.append(_inside(element, settings[-1], articles))
        collector.has_formula |= tag in ("math", "mjx-container") or (
            tag == "img" and "math" in element.get("class", "")
        )
        if tag in UNREAD:
            events.skip_subtree()
        else:
            collector.gap = "\n" if tag == "br" else collector.gap
            collector.write(element.text, settings[-1])
    return blocks + collector.finish()
