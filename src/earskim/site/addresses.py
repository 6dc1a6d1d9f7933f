"""Web addresses in one spelling, so that what is checked is what is fetched."""

import re
from typing import NamedTuple

from urllib3.util import parse_url

from earskim.errors import OptionError
from earskim.readers.source import speakable

HTML_TYPES = ("text/html", "application/xhtml+xml")
MOST_PAGE_BYTES = 5_000_000
_LONGEST_ADDRESS = 4000
_USUAL_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9_.-]+|\[[0-9a-f:.]+\]")


class Address(NamedTuple):
    """With no user name, password or fragment."""

    scheme: str
    host: str
    """With its port, unless that is the scheme's usual one."""
    path: str
    """With its query."""

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.host}"

    def __str__(self) -> str:
        return self.origin + self.path


def web_address(text: str) -> Address | None:
    """None for anything but a whole http or https address."""
    try:
        url = parse_url(text[: _LONGEST_ADDRESS + 1])
    except ValueError:
        return None
    if url.scheme not in _USUAL_PORTS or not _HOST.fullmatch(url.host or "") or len(text) > _LONGEST_ADDRESS:
        return None
    port = "" if url.port in (None, _USUAL_PORTS[url.scheme]) else f":{url.port}"
    return Address(url.scheme, f"{url.host}{port}", url.request_uri)


def typed_address(typed: str) -> Address:
    if not (address := web_address(typed.strip())):
        raise OptionError(f"{speakable(typed)} is not a web address that starts with http:// or https://.")
    return address
