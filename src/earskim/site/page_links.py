"""Where a page leads, by its links or by forwarding, and what it asks of robots."""

import re
from collections.abc import Iterator

from earskim.readers.html.tree import absolute, base_address, parse
from earskim.readers.source import Source

_REFRESH = re.compile(r"""\s*[0-5](?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)""", re.IGNORECASE)
"""A page that stays for more than five seconds is meant to be read."""


class PageLinks:
    def __init__(self, source: Source) -> None:
        self._root = parse(source.text, source.name)
        self._base = base_address(self._root, source.address)

    def _metas(self, attribute: str, *values: str) -> Iterator[str]:
        for meta in self._root.iter("meta"):
            if meta.get(attribute, "").lower() in values and next(meta.iterancestors("noscript"), None) is None:
                yield meta.get("content", "")

    def forwards_to(self) -> str | None:
        """A static site redirects with a meta element."""
        found = next(filter(None, map(_REFRESH.match, self._metas("http-equiv", "refresh"))), None)
        return absolute(found[1], self._base) if found else None

    def robot_rules(self, robot: str) -> list[str]:
        return [*self._metas("name", "robots", robot)]

    def followable(self) -> Iterator[str]:
        for link in self._root.iter("a", "area", "frame"):
            target = link.get("href") or link.get("src")
            if target and "nofollow" not in link.get("rel", "").lower() and (whole := absolute(target, self._base)):
                yield whole
