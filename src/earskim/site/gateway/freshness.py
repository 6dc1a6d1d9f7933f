"""How long a shared cache may use an answer, by RFC 9111."""

import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from urllib.request import parse_http_list

USUAL_SECONDS = 60
"""For an answer that does not say."""
LONGEST_SECONDS = 86_400
_KEPT = ("cache-control", "expires", "pragma", "vary", "etag", "last-modified")


def _seconds(value: str) -> int:
    return int(value[:12]) if value.isdecimal() else 0


def _moment(date: str) -> float | None:
    try:
        return mktime_tz(parts) if (parts := parsedate_tz(date)) else None
    except (ValueError, OverflowError):
        return None


class Freshness:
    def __init__(self, headers: Mapping[str, str], earlier: "Freshness | None" = None) -> None:
        """`earlier` is for a 304 answer, which need not repeat every header."""
        self._headers: dict[str, str] = dict(earlier._headers) if earlier else {}
        self._headers |= {name: headers[name] for name in _KEPT if name in headers}
        control = self._headers.get("cache-control", self._headers.get("pragma", "")).lower()
        pairs = (rule.partition("=") for rule in parse_http_list(control))
        rules = {name.strip(): value.strip(' "') for name, _, value in pairs}
        self.may_store = not ("no-store" in rules or "private" in rules or "*" in self._headers.get("vary", ""))
        lifetime = self._lifetime(rules, headers.get("date", "")) - _seconds(headers.get("age", ""))
        self._until = time.monotonic() + min(lifetime, LONGEST_SECONDS)

    def _lifetime(self, rules: Mapping[str, str], date: str) -> float:
        if not self.may_store or "no-cache" in rules:
            return 0
        if (stated := rules.get("s-maxage", rules.get("max-age"))) is not None:
            return _seconds(stated)
        if "expires" in self._headers:
            return (_moment(self._headers["expires"]) or 0) - (_moment(date) or time.time())
        return USUAL_SECONDS

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._until - time.monotonic())

    @property
    def conditions(self) -> dict[str, str]:
        """Headers that ask for the page only if it has changed."""
        names = {"etag": "if-none-match", "last-modified": "if-modified-since"}
        return {asking: self._headers[name] for name, asking in names.items() if name in self._headers}

    @property
    def cache_control(self) -> str:
        """For what is made from the answer."""
        return f"max-age={int(self.seconds_left)}" if self.may_store else "no-store"
