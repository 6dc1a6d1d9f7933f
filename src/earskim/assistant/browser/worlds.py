"""Our script in each frame of a tab, and one view of the page across them."""

import asyncio
import json
from collections.abc import Awaitable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any

from playwright.async_api import CDPSession, Error, Page

from earskim.assistant.browser.splicing import is_worth_entering, splice
from earskim.assistant.browser.traffic import SOCKET, Request, Traffic
from earskim.assistant.page.parts import IDS_PER_FRAME
from earskim.assistant.trouble import Trouble
from earskim.render.assets import joined_modules

_MOST_FRAMES = 12
_DEEPEST = 3
_FRAME_SECONDS = 2.0
_STUCK_FRAME_SECONDS = 0.4
"""A frame that is stuck must not stop the page around it, nor slow every turn."""
# Listeners can be listed only from the page's own world. An event tells ours which elements have one.
_FIND_LISTENERS = """for (const element of document.querySelectorAll("body *:not(a[href], button)")) {
  const found = getEventListeners(element);
  if (element.localName === "input") {
    if (found.keydown || found.keypress || found.keyup || found.beforeinput)
      element.dispatchEvent(new Event("earskim-wants-keys"));
  } else if (found.click || found.mousedown || found.pointerdown) element.dispatchEvent(new Event("earskim-listens"));
}"""


@cache
def script(name: str) -> str:
    return f"(() => {{{joined_modules(f'assistant/{name}.js')}}})()"


async def open_channel(channel: CDPSession) -> str:
    """Gives the id of its outermost frame."""
    # Keeps the accessibility tree alive. Otherwise it is built again for every name.
    await channel.send("Accessibility.enable")
    return str((await channel.send("Page.getFrameTree"))["frameTree"]["frame"]["id"])


class World:
    def __init__(
        self,
        page: Page,
        traffic: Traffic,
        channel: CDPSession,
        frame: str,
        outer: "World | None" = None,
        holder: int = 0,
    ) -> None:
        """`holder` is the number of the frame's element in the `outer` world."""
        self.page, self.channel, self.frame, self.outer, self.holder = page, channel, frame, outer, holder
        self.identity = 0
        self._traffic = traffic
        self._context: int | None = None
        self._seen = ""
        self._inner: dict[int, World] = {}
        self._stuck: set[int] = set()
        self._relays: set[asyncio.Task[None]] = set()

    def forget(self) -> None:
        """Its document has gone."""
        self._context, self._inner, self._stuck, self.identity = None, {}, set(), 0

    def all_within(self) -> Iterator["World"]:
        yield self
        for world in self._inner.values():
            yield from world.all_within()

    def outwards(self) -> list["World"]:
        return [self, *(self.outer.outwards() if self.outer else [])]

    def locate(self, page: int, part: int) -> tuple["World", int]:
        """The world that has a part, and its number there."""
        identity, number = divmod(part, IDS_PER_FRAME)
        world = next((one for one in self.all_within() if one.identity == (identity or page)), None)
        if not world:
            raise Trouble("That is no longer on the page. Ask again.")
        return world, number

    async def call(self, function: str, *arguments: object, is_gesture: bool = False) -> Any:  # noqa: ANN401
        try:
            return await self._call(await self._enter(), function, *arguments, is_gesture=is_gesture)
        except (Error, Trouble):
            self.forget()
            raise

    async def call_known(self, function: str, *arguments: object, is_gesture: bool = False) -> Any:  # noqa: ANN401
        """With the number of a part, which would mean another in any new document."""
        if self._context is None:
            raise Error("The document has gone.")
        return await self.call(function, *arguments, is_gesture=is_gesture)

    async def look(self) -> str:
        """As JSON, with each frame's parts in its place."""
        if not await self.call("isAsLastSeen"):
            if not self.outer or self.outer.channel is not self.channel:
                await self.channel.send(
                    "Runtime.evaluate", {"expression": _FIND_LISTENERS, "includeCommandLineAPI": True}
                )
            self._seen = await self.call("look")
        if '"kind":"frame"' not in self._seen:
            return self._seen
        seen = json.loads(self._seen)
        holders = [part["id"] for part in seen["parts"] if is_worth_entering(part)]
        holders = holders[:_MOST_FRAMES] if len(self.outwards()) <= _DEEPEST else []
        views = await asyncio.gather(*map(self._look_inside, holders))
        return json.dumps(splice(seen, {holder: view for holder, view in zip(holders, views, strict=True) if view}))

    async def _look_inside(self, holder: int) -> dict[str, Any] | None:
        seconds = _STUCK_FRAME_SECONDS if holder in self._stuck else _FRAME_SECONDS
        self._stuck.add(holder)
        with suppress(TimeoutError, Trouble):
            async with asyncio.timeout(seconds):
                # A frame that has moved on may now be in another process.
                for _ in range(2):
                    with suppress(Error):
                        if holder not in self._inner:
                            self._inner[holder] = await self._world_in(holder)
                        view = dict(json.loads(await self._inner[holder].look()))
                        self._stuck.discard(holder)
                        return view
                    self._inner.pop(holder, None)
        return None

    async def _world_in(self, holder: int) -> "World":
        found = await self.channel.send(
            "Runtime.evaluate", {"expression": f"earskim.elementOf({holder})", "contextId": await self._enter()}
        )
        node = (await self.channel.send("DOM.describeNode", {"objectId": found["result"].get("objectId", "")}))["node"]
        if "contentDocument" in node:
            return World(self.page, self._traffic, self.channel, node["frameId"], self, holder)
        # Another site's frame runs in a process of its own, and only such a frame has a channel.
        for frame in self.page.frames[1:]:
            with suppress(Error):
                channel = await self.page.context.new_cdp_session(frame)
                if (await channel.send("Target.getTargetInfo"))["targetInfo"]["targetId"] == node.get("frameId"):
                    return World(self.page, self._traffic, channel, await open_channel(channel), self, holder)
                await channel.detach()
        raise Error("The frame has no document yet.")

    async def _enter(self) -> int:
        if (context := self._context) is None:
            made = await self.channel.send("Page.createIsolatedWorld", {"frameId": self.frame})
            context = int(made["executionContextId"])
            await self.channel.send("Runtime.evaluate", {"expression": script("main"), "contextId": context})
            self._relays.add(relay := asyncio.ensure_future(self._relay_messages(context)))
            relay.add_done_callback(self._relays.discard)
            self._context, self.identity = context, await self._call(context, "identity")
        return context

    async def _call(self, context: int, function: str, *arguments: object, is_gesture: bool = False) -> Any:  # noqa: ANN401
        answer = await self.channel.send(
            "Runtime.evaluate",
            {
                "expression": f"earskim.{function}(...{json.dumps(arguments)})",
                "contextId": context,
                "returnByValue": True,
                "awaitPromise": True,
                "userGesture": is_gesture,
            },
        )
        if "exceptionDetails" in answer:
            raise Trouble("I could not work this page. Say reload, or go back.")
        return answer["result"].get("value")

    async def _relay_messages(self, context: int) -> None:
        """Puts what the page sends on its sockets to the gate, for as long as the document lives."""

        async def finish(number: int, allow: bool) -> bool:
            with suppress(Error, Trouble):
                return bool(await self._call(context, "passMessage", number, allow))
            return False

        # A driver that has ended is reported as a bare Exception.
        with suppress(Exception):
            while True:
                passes: list[Awaitable[None]] = [
                    self._traffic.judge(
                        Request(SOCKET, address, text, False, self.frame), partial(finish, number), is_prompted
                    )
                    for number, address, text, is_prompted in await self._call(context, "nextMessages")
                ]
                await asyncio.gather(*passes)
        if self._context == context:
            self.forget()
