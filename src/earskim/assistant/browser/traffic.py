"""Sees each request before it leaves, and holds back those that the gate names.

It listens to the whole browser, since a form can send itself from a new tab before that tab is known to us.
"""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from playwright.async_api import CDPSession, Error

SOCKET = "SOCKET"
"""Stands for the method of a message on a WebSocket."""
_MOST_HABITS = 1000
_INTERCEPTED = [
    *({"resourceType": kind} for kind in ("Document", "XHR", "Fetch", "Ping")),
    {"resourceType": "Document", "requestStage": "Response"},
]


@dataclass(frozen=True)
class Request:
    """Something that a page is about to send."""

    method: str
    address: str
    body: str
    is_page: bool
    frame: str
    is_habit: bool = False
    """The page has sent the like with nobody at the controls, as it does a heartbeat."""


Finish = Callable[[bool], Awaitable[bool]]
"""Sends a request or drops it, and gives whether it was still there."""


class Traffic:
    def __init__(
        self, channel: CDPSession, holds: Callable[[Request], bool], is_kept: Callable[[Request], bool]
    ) -> None:
        """`is_kept` hears of a page that cannot be reached, and says whether to stay on the one before."""
        self._channel, self._holds, self._is_kept = channel, holds, is_kept
        self._habits: set[int] = set()
        self.held: list[tuple[Request, Finish]] = []

    async def watch(self) -> None:
        self._channel.on("Fetch.requestPaused", self._intercept)
        await self._channel.send("Fetch.enable", {"patterns": _INTERCEPTED})

    async def judge(self, request: Request, finish: Finish, is_prompted: bool = True) -> None:
        shape = hash((request.address, re.sub(r"\d+", "0", request.body)))
        if self._holds(replace(request, is_habit=shape in self._habits)):
            return self.held.append((request, finish))
        if not is_prompted and len(self._habits) < _MOST_HABITS:
            self._habits.add(shape)
        await finish(True)
        return None

    async def is_tab(self, frame: str) -> bool:
        targets = (await self._channel.send("Target.getTargets"))["targetInfos"]
        return any(target["targetId"] == frame and target["type"] == "page" for target in targets)

    async def close_tab(self, frame: str) -> None:
        await self._channel.send("Target.closeTarget", {"targetId": frame})

    async def _intercept(self, event: dict[str, Any]) -> None:
        sent, number, is_page = event["request"], event["requestId"], event["resourceType"] == "Document"
        request = Request(sent["method"], sent["url"], sent.get("postData", ""), is_page, event.get("frameId", ""))
        if "responseErrorReason" in event:
            await self._pass(number, not self._is_kept(request))
        elif "responseStatusCode" in event:
            await self._pass(number, True)
        else:
            await self.judge(request, partial(self._pass, number))

    async def _pass(self, number: str, allow: bool) -> bool:
        # The page may have withdrawn the request.
        with suppress(Error):
            if allow:
                await self._channel.send("Fetch.continueRequest", {"requestId": number})
            else:
                await self._channel.send("Fetch.failRequest", {"requestId": number, "errorReason": "Aborted"})
            return True
        return False
