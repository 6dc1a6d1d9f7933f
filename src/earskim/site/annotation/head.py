"""Finds where in a page's bytes the annotation goes, so that no other byte has to be written again."""

import re
from typing import NamedTuple

_REST_OF_TAG = r"""(?=[\s/>])(?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+>"""
_IN_HEAD = re.compile(
    rf"""\s++ | <!--(?:-?>|.*?--!?>) | <(?!!--)[!?][^>]*+>
    | <(?P<holder>script|style|title|noscript|template){_REST_OF_TAG}.*?</(?P=holder)\s*+>
    | <(?:html|head|meta|link|base){_REST_OF_TAG}""",
    re.ASCII | re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
# In any order and with any quotes, since a minifier may have been over it.
_OURS = re.compile(r"""<meta\s(?:[^>]*?[\s"'])?name=["']?text-summary["'\s/>]""", re.IGNORECASE)
_CHARSET = re.compile(r"<meta\s[^>]*charset", re.IGNORECASE)
_CHARSET_REACH = 1024
"""Browsers look this far for a declared encoding, so we may not push one further."""
_WHOLE_PAGE = re.compile(r"<(?:!doctype|html|head|body|title)[\s>]", re.IGNORECASE)
_BYTE_ORDER_MARKS = {b"\xef\xbb\xbf": "latin-1", b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}


def tag_for(content: str) -> str:
    return f'<meta name="text-summary" content="{content}"/>' if content else ""


class Slot(NamedTuple):
    """A place at the end of the head. An earlier annotation is in neither part."""

    before: bytes
    after: bytes
    codec: str
    """For ASCII text at this place."""

    def filled(self, content: str) -> bytes:
        return self.before + tag_for(content).encode(self.codec) + self.after


def find_slot(page: bytes) -> Slot | None:
    """None for a part of a page. Whatever takes it in may count on its first element."""
    mark = next((mark for mark in _BYTE_ORDER_MARKS if page.startswith(mark)), b"")
    # Every other encoding of the web spells tags in ASCII.
    codec = _BYTE_ORDER_MARKS.get(mark, "latin-1")
    width = len(" ".encode(codec))
    body = page[len(mark) :]
    view = body[: len(body) - len(body) % width].decode(codec, "surrogatepass")
    if not _WHOLE_PAGE.search(view):
        return None
    span = _end_of_head(view, 0)
    charset = _CHARSET.search(view, 0, _CHARSET_REACH)
    if charset and charset.start() > span[0]:
        span = _end_of_head(view, charset.start())
    first, stop = (len(mark) + len(view[:at].encode(codec, "surrogatepass")) for at in span)
    return Slot(page[:first], page[stop:], codec)


def _end_of_head(view: str, at: int) -> tuple[int, int]:
    """Where an earlier annotation starts and ends, or else the end of the head twice."""
    while token := _IN_HEAD.match(view, at):
        if _OURS.match(token[0]):
            return token.span()
        # After "<!--" and "<script" in a script, its next end tag is not its end. Ahead of it is as good a place.
        if token["holder"] and "<script" in token[0].lower().partition("<!--")[2]:
            break
        at = token.end()
    return at, at
