"""What the routes share: the server's parts, and the types of what clients send."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, TypeVar

import anyio
from fastapi import Depends, Query, Request
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from starlette.requests import ClientDisconnect

from earskim.render.utf16 import well_formed
from earskim.server.access import Access
from earskim.server.errors import ConflictError
from earskim.server.library import Library
from earskim.server.opened import OpenDocument
from earskim.server.storage.study import LONGEST_NAME, Study
from earskim.server.stretches import Scorer
from earskim.server.voice_fetching import VoiceFetcher

_T = TypeVar("_T")
LARGEST_NUMBER = 2**53 - 1


class Lane:
    """A few threads for one kind of work, so that it never waits behind another kind."""

    def __init__(self, width: int) -> None:
        self._turns, self._threads = anyio.Semaphore(width), anyio.CapacityLimiter(width)

    async def run(self, request: Request, work: Callable[[], _T]) -> _T:
        """What a listener has moved on from by the time its turn comes is not done."""
        async with self._turns:
            if await request.is_disconnected():
                raise ClientDisconnect
            return await anyio.to_thread.run_sync(work, limiter=self._threads)


@dataclass
class Services:
    library: Library
    access: Access
    scorer: Scorer
    voices: VoiceFetcher = field(default_factory=VoiceFetcher)
    scoring: Lane = field(default_factory=lambda: Lane(2))
    speaking: Lane = field(default_factory=lambda: Lane(2))
    speaking_naturally: Lane = field(default_factory=lambda: Lane(1))
    """A natural voice makes one phrase at a time, and a request that has a thread can no longer be dropped."""
    opening: Lane = field(default_factory=lambda: Lane(4))

    @property
    def study(self) -> Study:
        return Study(self.library.database)


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


Server = Annotated[Services, Depends(_services)]


def _opened(id: str, server: Server, edition: str = "") -> OpenDocument:
    opened = server.library.get(id)
    if edition not in ("", opened.card.edition):
        raise ConflictError("A newer copy of this document has been opened, so reload this page.")
    return opened


Opened = Annotated[OpenDocument, Depends(_opened)]


def _well_formed(value: object) -> object:
    return well_formed(value) if isinstance(value, str) else value


def _whole(value: object) -> object:
    """To JSON, 7.0 is an integer too."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


WELL_FORMED = BeforeValidator(_well_formed)
Text = Annotated[str, WELL_FORMED]
Name = Annotated[str, Field(max_length=LONGEST_NAME), WELL_FORMED]
Offset = Annotated[int, Field(ge=0, le=LARGEST_NUMBER), BeforeValidator(_whole)]
QueryOffset = Annotated[int, Query(ge=0, le=LARGEST_NUMBER)]
Keep = Annotated[float, Field(ge=0, le=1)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)
