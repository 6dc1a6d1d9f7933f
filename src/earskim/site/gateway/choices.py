"""What a visitor can choose. The choices travel in every link, so the gateway needs no cookie."""

from collections.abc import Mapping
from typing import NamedTuple, Self
from urllib.parse import quote, urlencode

METHODS = {
    "default": "Recommended",
    "rwidf": "Connected words (rw.idf)",
    "tfidf": "Telling words (tf.idf)",
    "enhanced-tfidf": "Full sentences (enhanced tf.idf)",
    "cluster-rwidf": "Clusters of connected words",
    "cluster-tfidf": "Clusters of telling words",
    "textrank": "Central sentences (TextRank)",
    "lead": "First sentences",
}
_KEEPS = (10, 20, 30, 50, 70, 100)
_SPEECH_RATES = (130, 175, 225, 300, 400)
_RANGES = {"keep": range(1, 101), "wpm": range(80, 901)}


class Choices(NamedTuple):
    """Named as in an address."""

    method: str = "default"
    keep: int = 30
    """The paper's compression rate, as the percentage of each unit's sentences."""
    wpm: int = 175

    def changed_by(self, query: Mapping[str, str]) -> Self:
        """A value that cannot be used changes nothing, and the page shows what is in force."""

        def number(name: str, usual: int) -> int:
            typed = query.get(name, "").removesuffix("%")
            return int(typed) if typed.isdecimal() and len(typed) < 4 and int(typed) in _RANGES[name] else usual

        method = query["method"] if query.get("method") in METHODS else self.method
        return self._replace(method=method, keep=number("keep", self.keep), wpm=number("wpm", self.wpm))

    def offered(self) -> dict[str, dict[str, str]]:
        """For each choice, its values and their names."""
        return {
            "method": METHODS,
            "keep": {
                str(n): "Everything" if n == 100 else f"{n}% of the sentences" for n in sorted({*_KEEPS, self.keep})
            },
            "wpm": {str(n): f"{n} words a minute" for n in sorted({*_SPEECH_RATES, self.wpm})},
        }

    def query(self, usual: Self, **more: str) -> str:
        """It leaves out what is usual."""
        own = {name: value for name, value, other in zip(self._fields, self, usual, strict=True) if value != other}
        return urlencode(more | own, safe="/:", quote_via=quote)
