"""One tab, behind calls that always come back: with a result, at a dialog, at a held request, or with a reason.

Playwright runs in a thread of its own, so a `Tab` can be used from any one thread at a time.
"""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

from playwright import async_api
from playwright.async_api import Error

from earskim.assistant.browser import pointing
from earskim.assistant.browser.launching import launch
from earskim.assistant.browser.traffic import Finish, Request, Traffic
from earskim.assistant.browser.worlds import World, open_channel, script
from earskim.assistant.trouble import BrowserClosed, Overdue, Trouble
from earskim.errors import EarskimError

T = TypeVar("T")
Event = dict[str, Any]

LOAD_SECONDS, _START_SECONDS = 10.0, 30.0
_PATIENT_SHARE = 0.8
"""Of the time for a load. A page that has come, and never stops fetching, is not overdue."""
_FETCH_SECONDS = 3.0
"""A script's request that takes longer is taken for a standing connection."""


class Tab:
    dialog: async_api.Dialog | None = None
    """An alert, confirm or prompt box, which stops the page until it is answered."""
    gate: Callable[[Request], bool] | None = None
    """Says which requests to hold back until `release`."""

    def __init__(
        self,
        *,
        headless: bool,
        profile: Path | None = None,
        flags: Sequence[str] = (),
        load_seconds: float = LOAD_SECONDS,
    ) -> None:
        self.load_seconds = load_seconds
        self._fetches: dict[async_api.Request, float] = {}
        self._tabs: list[World] = []
        self._acted_in: World | None = None
        self._is_loading = self._is_unreachable = self._is_download = False
        self._is_stopped = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        try:
            self._playwright = self._wait(asyncio.wait_for(async_api.async_playwright().start(), _START_SECONDS))
        except TimeoutError:
            raise EarskimError("The browser's driver did not start; run earskim browse again.") from None
        try:
            self._context = self._wait(launch(self._playwright, headless, profile, flags))
            self._traffic = self._wait(self._watch_traffic())
            self._wait(self._adopt(self._context.pages[0]))
        except BaseException:
            self._wait(self._playwright.stop())
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # Control+C may have ended the driver already, which Playwright reports as a bare Exception.
        with suppress(Exception):
            self._wait(asyncio.wait_for(self._context.close(), 5))
        with suppress(Exception):
            self._wait(asyncio.wait_for(self._playwright.stop(), 5))
        self._loop.call_soon_threadsafe(self._loop.stop)

    @property
    def held(self) -> Request | None:
        return next((request for request, _ in self._traffic.held), None)

    def look(self) -> str | None:
        """The page as JSON from web/assistant/main.js, or None while a dialog or a held navigation stops it."""
        return self._run(self._look, only_looks=True)

    def markup(self) -> str:
        return self._run(lambda: self._tabs[-1].call("markup")) or ""

    def hidden_texts(self) -> dict[str, int]:
        """The short ones, which may be the names of controls, with an id for each."""
        return dict(self._run(lambda: self._tabs[-1].call("hiddenTexts")) or [])

    def open(self, address: str) -> None:
        self._do(lambda: self._send("Page.navigate", url=address))

    def reload(self) -> None:
        """By its address, so that a form is never sent a second time."""
        self.open(self._tabs[-1].page.url.partition("#")[0])

    def travel(self, step: int) -> None:
        """Back or forward in the history."""
        self._do(lambda: self._travel(step))

    def act(self, page: int, part: int, action: str, value: object = None) -> None:
        async def perform() -> None:
            self._acted_in, number = self._tabs[-1].locate(page, part)
            await pointing.perform(self._acted_in, number, action, value)

        self._do(perform)

    def press(self, key: str, times: int = 1) -> None:
        async def perform() -> None:
            for _ in range(times):
                await self._tabs[-1].page.keyboard.press(key)

        self._do(perform)

    def await_change(self, seconds: float) -> None:
        self._do(lambda: self._rest(seconds))

    def answer_dialog(self, accept: bool, text: str = "") -> None:
        dialog, self.dialog = self.dialog, None
        if dialog:
            self._do(lambda: dialog.accept(text) if accept else dialog.dismiss())

    def release(self, allow: bool) -> None:
        """Sends the held requests, or drops them."""
        held, self._traffic.held = self._traffic.held, []
        self._do(lambda: self._release(held, allow))

    def _wait(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def _do(self, action: Callable[[], Awaitable[object]]) -> None:
        async def until_settled() -> None:
            started = time.monotonic()
            # An action that leaves the page takes the answer to its call with it.
            with suppress(Error):
                await action()
            await self._settle(started)

        self._is_unreachable = self._is_download = False
        self._run(until_settled)
        if self._is_unreachable:
            raise Trouble("The site cannot be reached. Nothing that you entered is lost. Try again, or go elsewhere.")
        if self._is_download:
            raise Trouble("That is a file to download, which I leave alone. The page is as it was.")

    def _run(self, work: Callable[[], Awaitable[T]], *, only_looks: bool = False) -> T | None:
        async def race() -> T | None:
            if self.dialog or any(request.is_page or not only_looks for request, _ in self._traffic.held):
                return None
            self._is_stopped.clear()
            task, stop = asyncio.ensure_future(work()), asyncio.ensure_future(self._is_stopped.wait())
            done, _ = await asyncio.wait([task, stop], timeout=self.load_seconds, return_when=asyncio.FIRST_COMPLETED)
            stop.cancel()
            if task in done:
                return task.result()
            task.cancel()
            if not done:
                await self._give_up()
            return None

        try:
            return self._wait(race())
        except Error:
            if all(tab.page.is_closed() for tab in self._tabs):
                raise BrowserClosed("The browser was closed; run earskim browse again to go on.") from None
            raise Trouble("The page did not respond. Say reload, or go back.") from None

    async def _give_up(self) -> None:
        was_loading, self._is_loading, self._acted_in = self._is_loading, False, None
        with suppress(Error, TimeoutError):
            await asyncio.wait_for(self._send("Page.stopLoading" if was_loading else "Runtime.terminateExecution"), 2)
        cause = "is taking too long to load" if was_loading else "was stuck"
        raise Overdue(f"The page {cause}, so I stopped it. Nothing that you entered is lost. Try again, or go back.")

    async def _settle(self, started: float) -> None:
        while True:
            await self._follow_tabs()
            if not self._is_loading:
                with suppress(Error):
                    await self._rest(0)
                    if not (self._is_loading or await self._is_working(started) or self._new_tabs()):
                        return
            await asyncio.sleep(0.01)

    async def _is_working(self, started: float) -> bool:
        """A spinner that has just appeared earns a longer wait."""
        now = time.monotonic()
        fetches = [since for since in self._fetches.values() if since > started]
        if now - started > _PATIENT_SHARE * self.load_seconds:
            return False
        if any(since > now - _FETCH_SECONDS for since in fetches):
            return True
        is_early = now - started < _FETCH_SECONDS
        return bool((fetches or is_early) and await self._tabs[-1].call("isNewlyBusy")) or self._is_loading

    async def _rest(self, seconds: float) -> None:
        """A frame that was acted in may have gone, with nothing amiss."""
        top = self._tabs[-1]
        inner = [world for world in top.all_within() if world is self._acted_in and world is not top]
        waits = [asyncio.ensure_future(world.call("rest", seconds * 1000)) for world in inner]
        try:
            await top.call("rest", 0 if inner else seconds * 1000)
        finally:
            await asyncio.gather(*waits, return_exceptions=True)

    async def _look(self) -> str:
        await self._follow_tabs()
        while True:
            with suppress(Error):
                return await self._tabs[-1].look()
            # The page moved on by itself in the middle.
            await self._settle(time.monotonic())

    async def _travel(self, step: int) -> None:
        history = await self._send("Page.getNavigationHistory")
        place = history["currentIndex"] + step
        if 0 <= place < len(history["entries"]) and history["entries"][place]["url"] != "about:blank":
            await self._send("Page.navigateToHistoryEntry", entryId=history["entries"][place]["id"])
        elif step < 0 and len(self._tabs) > 1:
            await self._tabs[-1].page.close()
        else:
            raise Trouble(f"There is no page to go {'back' if step < 0 else 'forward'} to.")

    async def _send(self, method: str, **parameters: object) -> Event:
        return await self._tabs[-1].channel.send(method, parameters)

    def _new_tabs(self) -> list[async_api.Page]:
        known = [tab.page for tab in self._tabs]
        return [page for page in self._context.pages if page not in known]

    async def _follow_tabs(self) -> None:
        """The newest tab is the one in use."""
        while self._tabs and self._tabs[-1].page.is_closed():
            self._tabs.pop()
            self._is_loading = False
        for page in self._new_tabs():
            await self._adopt(page)
            await page.wait_for_load_state("domcontentloaded")
            if page.url.startswith("chrome-error:") and len(self._tabs) > 1:
                await self._tabs.pop().page.close()
                self._is_unreachable, self._is_loading = True, False
        if not self._tabs:
            raise Error("No tab is left.")

    async def _adopt(self, page: async_api.Page) -> None:
        channel = await self._context.new_cdp_session(page)
        frame = await open_channel(channel)
        world = World(page, self._traffic, channel, frame)

        def loading(event: Event, is_loading: bool) -> None:
            is_ours = self._tabs[-1:] == [world] and event.get("frameId", frame) == frame
            if is_ours and event.get("disposition", "currentTab") == "currentTab":
                self._is_loading = is_loading

        def navigated(event: Event) -> None:
            if event["frame"]["id"] == frame:
                world.forget()

        async def left(event: Event) -> None:
            if event["frame"]["id"] == frame:
                with suppress(Error):
                    await pointing.park(world)

        def requested(request: async_api.Request) -> None:
            if request.resource_type in ("xhr", "fetch", "document"):
                self._fetches[request] = time.monotonic()

        def finished(request: async_api.Request) -> None:
            self._fetches.pop(request, None)

        def opened(dialog: async_api.Dialog) -> None:
            self.dialog = dialog
            self._is_stopped.set()

        channel.on("Page.frameStartedLoading", lambda event: loading(event, True))
        channel.on("Page.frameStoppedLoading", lambda event: loading(event, False))
        channel.on("Page.domContentEventFired", lambda event: loading(event, False))
        channel.on("Page.frameNavigated", navigated)
        channel.on("Page.frameNavigated", left)
        page.on("request", requested)
        page.on("requestfinished", finished)
        page.on("requestfailed", finished)
        page.on("dialog", opened)
        page.on("download", lambda _: setattr(self, "_is_download", True))
        await channel.send("Page.enable")
        self._tabs.append(world)
        self._is_loading = False

    async def _watch_traffic(self) -> Traffic:
        def holds(request: Request) -> bool:
            if is_held := bool(self.gate and self.gate(request)):
                self._is_stopped.set()
            return is_held

        def is_kept(request: Request) -> bool:
            """The browser's error page would take the place of the form."""
            is_ours = any(request.frame == tab.frame for tab in self._tabs)
            self._is_unreachable |= is_ours
            return is_ours

        assert self._context.browser
        traffic = Traffic(await self._context.browser.new_browser_cdp_session(), holds, is_kept)
        await traffic.watch()
        await self._context.add_init_script(script("socket-tap"))
        return traffic

    async def _release(self, held: list[tuple[Request, Finish]], allow: bool) -> None:
        frames = {request.frame for request, _ in held if request.is_page} - {tab.frame for tab in self._tabs}
        new_tabs = [frame for frame in frames if await self._traffic.is_tab(frame)]
        if not any(await asyncio.gather(*(finish(allow) for _, finish in held))) and allow:
            raise Trouble("The page gave up waiting, so nothing was sent. Try again.")
        for frame in () if allow else new_tabs:
            await self._traffic.close_tab(frame)
        # Playwright tells of a new tab only once its page has begun to come.
        while allow and new_tabs and not self._new_tabs():
            await asyncio.sleep(0.01)
