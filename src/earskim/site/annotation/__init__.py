"""Adds one element to a page's head, with sentence ranks and word levels for the script. No other byte changes."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from earskim.errors import SourceError
from earskim.readers.limits import check_text_size
from earskim.readers.source import Source
from earskim.site.annotation.head import find_slot, tag_for

if TYPE_CHECKING:
    from earskim.site.annotation.blocks import PageBlock

Scorer = Callable[[Sequence["PageBlock"], str, str], str]
"""Takes a page's blocks, markup and name, and gives the annotation's content."""


def has_annotation(page: bytes) -> bool:
    slot = find_slot(page)
    return slot is not None and slot.filled("") != page


def annotate(
    page: bytes, name: str = "The page", content_type: str | None = None, *, scorer: Scorer | None = None
) -> bytes:
    """The page with an annotation that fits its text. One with no prose, or a part of a page, gets none.

    `name` starts a sentence in messages, and `content_type` is the HTTP header. `scorer` lets a caller add a cache.
    """
    from earskim.readers.html.tree import parse
    from earskim.site.annotation.blocks import page_blocks
    from earskim.site.annotation.levels import encoded_levels

    def decoded(data: bytes) -> str:
        return Source(data, name, content_type=content_type).text

    check_text_size(len(page), name)
    if Source(page, name, content_type=content_type).is_binary:
        raise SourceError(f"{name} is not HTML, so it was left as it is.")
    if not (slot := find_slot(page)):
        return page
    markup = decoded(slot.filled(""))
    content = (scorer or encoded_levels)(page_blocks(parse(markup, name)), markup, name)
    annotated = slot.filled(content)
    if content:
        # The place was found without a parser, so a parser confirms that it is neither in a script nor in a character.
        after = decoded(annotated)
        written = parse(after, name).xpath("//meta[@name='text-summary']/@content")
        if content not in written or after.replace(tag_for(content), "", 1) != markup:
            raise SourceError(f"{name} has no safe place in its head for the ranks, so it was left as it is.")
    return annotated
