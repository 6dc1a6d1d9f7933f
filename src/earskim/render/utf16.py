"""Python counts code points, while JavaScript and Windows count UTF-16 units. This is the one place that converts."""

import re
from bisect import bisect_left

_TAKES_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def well_formed(text: str) -> str:
    """JavaScript can cut a character in half. What takes the half's place is as long, so offsets hold."""
    return _LONE_SURROGATE.sub("\ufffd", text)


class Utf16:
    """Converts offsets into one text."""

    def __init__(self, text: str) -> None:
        self._points = [found.start() for found in _TAKES_TWO_UNITS.finditer(text)]
        self._units = [point + count for count, point in enumerate(self._points)]
        self.length = len(text) + len(self._points)

    def to_units(self, point: int) -> int:
        return point + bisect_left(self._points, point)

    def to_point(self, unit: int) -> int:
        """An offset in the middle of a character gives that character's start."""
        return unit - bisect_left(self._units, unit)
