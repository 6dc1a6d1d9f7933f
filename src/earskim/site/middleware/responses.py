"""Which responses are annotated, and what that does to their headers."""

import re
from collections.abc import Iterable

Headers = list[tuple[str, str]]

MOST_BYTES = 4_000_000
_HTML = re.compile(r"\s*(?:text/html|application/xhtml\+xml)\s*(?:;|$)", re.IGNORECASE)
# Each of these describes or signs the exact bytes.
_BINDING = {"content-encoding", "content-range", "content-digest", "repr-digest", "digest", "content-md5", "signature"}
_PAGE_END = re.compile(rb"</html\s*>", re.IGNORECASE)


def is_page_path(path: str) -> bool:
    """A file server would answer a range of such a page with bytes that do not fit the annotated one."""
    return path.lower().endswith(("/", ".html", ".htm", ".xhtml"))


class Held:
    """An HTML response that is held back until its page is whole."""

    def __init__(self, headers: Headers, content_type: str, length: int | None) -> None:
        self.content_type = content_type
        self._headers, self._length = headers, length
        self._body = bytearray()

    @property
    def body(self) -> bytes:
        return bytes(self._body)

    def add(self, piece: bytes) -> None:
        self._body += piece

    @property
    def needs_more(self) -> bool:
        """With no stated length it may be a stream that never ends, so only its first piece is waited for."""
        return len(self._body) < (1 if self._length is None else self._length)

    def is_whole(self, *, has_ended: bool) -> bool:
        if self._length is not None:
            return len(self._body) == self._length
        return len(self._body) <= MOST_BYTES and (has_ended or bool(_PAGE_END.search(self._body)))

    def headers_for(self, page: bytes | None) -> Headers:
        """None stands for the page of a HEAD request, whose length is not known."""
        if page == self.body:
            return self._headers
        changed = []
        for name, value in self._headers:
            match name.lower():
                case "content-length" if page is not None:
                    changed.append((name, str(len(page))))
                # The application knows no ranges of these bytes, and a strong tag would vouch for its own.
                case "content-length" | "accept-ranges":
                    pass
                case "etag" if not value.startswith("W/"):
                    changed.append((name, f"W/{value}"))
                case _:
                    changed.append((name, value))
        return changed


def hold(status: int, headers: Iterable[tuple[str, str]]) -> Held | None:
    """None for a response that passes through."""
    headers = [*headers]
    values: dict[str, str] = {}
    for name, value in headers:
        values[name.lower()] = f"{values[name.lower()]},{value}" if name.lower() in values else value
    length = values.get("content-length")
    if length is not None and not (re.fullmatch(r"\s*[0-9]{1,9}\s*", length) and int(length) <= MOST_BYTES):
        return None
    is_eligible = (
        status == 200
        and _HTML.match(values.get("content-type", ""))
        and _BINDING.isdisjoint(values)
        and "no-transform" not in values.get("cache-control", "").lower()
        and "attachment" not in values.get("content-disposition", "").lower()
    )
    return Held(headers, values["content-type"], None if length is None else int(length)) if is_eligible else None
