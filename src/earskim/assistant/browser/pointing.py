"""Works the real pointer and keys, which some sites insist on, and falls back on a script where they cannot reach."""

import asyncio
from contextlib import suppress
from itertools import pairwise
from typing import Any

from playwright.async_api import Error

from earskim.assistant.browser.worlds import World
from earskim.assistant.trouble import Trouble

_MOST_KEYS = 80


async def _send_all(world: World, method: str, events: list[dict[str, Any]]) -> None:
    """Together, so that a dialog or a held request cannot leave a button down."""
    await asyncio.gather(*(world.outwards()[-1].channel.send(method, event) for event in events))


async def park(world: World) -> None:
    """Off the page, where it opens no menu."""
    await _send_all(world, "Input.dispatchMouseEvent", [{"type": "mouseMoved", "x": -1, "y": -1}])


async def _point(world: World, number: int, *, is_press: bool) -> bool:
    worlds = world.outwards()
    point = await world.call_known("aim", number, is_press)
    for inner, outer in pairwise(worlds):
        point = point and await outer.call_known("aimInto", inner.holder, point, is_press)
    if point:
        at = {"x": point[0], "y": point[1]}
        press = [at | {"type": kind, "button": "left", "clickCount": 1} for kind in ("mousePressed", "mouseReleased")]
        await _send_all(world, "Input.dispatchMouseEvent", [at | {"type": "mouseMoved"}, *press * is_press])
    has_missed = not point
    for one in worlds if is_press else ():
        # A press that leaves the page has not missed.
        with suppress(Error):
            has_missed |= await one.call_known("hasMissed")
    return not has_missed


async def _type(world: World, number: int, text: str) -> bool:
    is_plain = 0 < len(text) <= _MOST_KEYS and text.isascii() and text.isprintable()
    if not (is_plain and await world.call_known("readyForKeys", number, is_gesture=True)):
        return False
    events: list[dict[str, Any]] = []
    for letter in text:
        # The codes of punctuation are those of other keys, such as Delete.
        key = {"key": letter, "windowsVirtualKeyCode": ord(letter.upper()) * (letter.isalnum() or letter == " ")}
        events += [key | {"type": "keyDown", "text": letter}, key | {"type": "keyUp"}]
    await _send_all(world, "Input.dispatchKeyEvent", events)
    return bool(await world.call_known("tookKeys"))


async def perform(world: World, number: int, action: str, value: object) -> None:
    if action in ("click", "hover"):
        if world.outer:
            await world.call_known("act", number, "show", None)
            await asyncio.sleep(0.08)
        if await _point(world, number, is_press=action == "click"):
            return
    elif action == "fill" and await _type(world, number, str(value)):
        return
    if not await world.call_known("act", number, action, value, is_gesture=True):
        raise Trouble("That is no longer on the page. Ask again.")
