"""The ways in which a source arrives, each with what makes it the same source another time."""

import hashlib
import re
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.metadata import version
from pathlib import Path, PurePosixPath
from urllib.parse import urldefrag

from earskim.errors import SourceError
from earskim.readers.source import Source, speakable
from earskim.server.storage.shelf import Choices

_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_BARE_HOST = re.compile(r"[\w-]+(\.[\w-]+)+(:\d+)?([/?#]|$)")
_FILE_NAME = re.compile(r"[^/]*\.(pdf|epub|docx?|txt|md|html?|rtf|odt)", re.IGNORECASE)


@dataclass(frozen=True)
class Arrival:
    source: Source
    label: str
    """What a citation calls it."""
    location: str | None = None
    """A path or address. An upload has only a name, which another file may have too."""
    choices: Choices = Choices()  # noqa: RUF009
    is_from_internet: bool = False
    is_named: bool = True

    @property
    def part(self) -> str:
        """Some pages or chapters are a document of their own."""
        pages, chapter, _ = self.choices
        return speakable(f", pages {pages}" * bool(pages) + f", chapter {chapter}" * bool(chapter))

    @property
    def origin(self) -> str:
        return ascii((self.location, self.label, self.part))

    @cached_property
    def edition(self) -> str:
        """Another version of earskim may read the same bytes better."""
        source = self.source
        recipe = (version("earskim"), self.choices, source.suffix, source.content_type, source.address)
        digest = hashlib.sha256(ascii(recipe).encode())
        digest.update(source.data)
        return digest.hexdigest()[:32]


def from_command(given: str, choices: Choices) -> Arrival:
    """Only the command line can name a file."""
    from earskim.readers.opening import open_source
    from earskim.readers.selection import check_choices

    check_choices(choices.pages, choices.chapter)
    if _WEB_ADDRESS.match(given.strip()):
        return from_address(given.strip(), choices)
    source = open_source(given)
    if source.path is None:
        return Arrival(source, "Standard input", choices=choices, is_named=False)
    path = Path(source.path)
    return Arrival(source, speakable(path.name), str(path.resolve()), choices)


def from_typed_address(typed: str, choices: Choices) -> Arrival:
    """People leave out the "https://"."""
    address = typed.strip()
    is_bare = _BARE_HOST.match(address) and not _FILE_NAME.fullmatch(address)
    return from_address(f"https://{address}" if is_bare else address, choices)


def from_address(address: str, choices: Choices, *, may_be_local: bool = True) -> Arrival:
    from earskim.readers.download import fetch

    if not _WEB_ADDRESS.match(address):
        raise SourceError("That is not an http or https address; to read a file, choose it as a file.")
    source, is_local, _ = fetch(address, may_be_local=may_be_local)
    page = urldefrag(source.address or address).url
    return Arrival(replace(source, address=page), page, page, choices, is_from_internet=not is_local)


def from_upload(name: str, data: bytes) -> Arrival:
    """The name is only ever a label."""
    file = PurePosixPath(speakable(name).replace("\\", "/").strip())
    label = file.name or "without a name"
    return Arrival(Source(data, f"The file {label}", suffix=file.suffix.lower()), label)


def from_text(text: str, choices: Choices) -> Arrival:
    source = Source(text.encode(), "The pasted text", content_type="text/plain; charset=utf-8")
    return Arrival(source, "Pasted text", choices=choices, is_named=False)
