"""What passes between the gateway and its workers, and is kept in its caches."""

import hashlib
from typing import NamedTuple

from earskim.readers.source import Source
from earskim.site.addresses import Address
from earskim.site.gateway.origins import Links


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


class PageJob(NamedTuple):
    source: Source
    address: Address
    links: Links


class MadePage(NamedTuple):
    gzipped: bytes
    tag: str
    scripts: dict[str, bytes]
    """What each of its tracks says."""


class Moved(NamedTuple):
    target: str
    """A page that is served, perhaps with a fragment."""


class Track(NamedTuple):
    mp3: bytes
    tag: str
