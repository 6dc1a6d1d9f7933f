"""What a site allows a robot, by robots.txt (RFC 9309) and by a page's own rules."""

import re
from collections.abc import Callable, Iterable
from http import HTTPStatus

from protego import Protego

from earskim.errors import SourceError
from earskim.readers.download import StatusError
from earskim.readers.source import Source
from earskim.site.addresses import Address

ROBOT = "earskim"
_ADDRESSEE = re.compile(r"\s*(?!max-|unavailable_after)([\w-]+)\s*:")


class Robots:
    def __init__(self, download: Callable[[Address], Source]) -> None:
        self._download = download
        self._rules: dict[str, Protego | SourceError] = {}

    def _rules_for(self, address: Address) -> Protego:
        if address.origin not in self._rules:
            self._rules[address.origin] = self._read(address._replace(path="/robots.txt"))
        if isinstance(rules := self._rules[address.origin], SourceError):
            raise rules.with_traceback(None)
        return rules

    def _read(self, address: Address) -> Protego | SourceError:
        """A file that is not there allows everything, and one that cannot be had allows nothing."""
        try:
            return Protego.parse(self._download(address).data.decode("utf-8-sig", "replace"))
        except SourceError as error:
            status = error.status if isinstance(error, StatusError) else 0
            if status // 100 == 4 and status != HTTPStatus.TOO_MANY_REQUESTS:
                return Protego.parse("")
            return SourceError(f"Its robots.txt cannot be read. {error}")

    def allows(self, address: Address) -> bool:
        return self._rules_for(address).can_fetch(str(address), ROBOT)

    def delay_seconds(self, address: Address) -> float:
        rules = self._rules_for(address)
        rate = rules.request_rate(ROBOT)
        return max(rules.crawl_delay(ROBOT) or 0, rate.seconds / rate.requests if rate and rate.requests else 0)


def page_bans(rules: Iterable[str]) -> set[str]:
    """Which of "noindex" and "nofollow" are asked for by robots meta elements and X-Robots-Tag headers."""
    words = set()
    for rule in map(str.lower, rules):
        is_for_us = True
        for part in rule.split(","):
            if addressee := _ADDRESSEE.match(part):
                is_for_us = addressee[1] == ROBOT
            rest = part[addressee.end() :] if addressee else part
            if is_for_us and ":" not in rest:
                words.update(rest.split())
    return {ban for ban in ("noindex", "nofollow") if ban in words or "none" in words}
