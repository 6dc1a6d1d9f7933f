"""Logs out."""

from earskim.assistant import hands, safety
from earskim.assistant.page.parts import MARGINS
from earskim.assistant.session import Session
from earskim.assistant.skills.chores import no_way, press
from earskim.assistant.skills.uncovering import uncover
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_MOST_MENUS = 4


def log_out(session: Session) -> Flow[None]:
    """Its control is often in the account's menu, or on the account's page."""
    tried: set[str] = set()
    for word in ("log out", "sign out"):
        if not session.page.with_meaning("log out"):
            yield from uncover(session, word)
    while not (ways := session.page.with_meaning("log out")):
        page = session.page
        menus = [part for part in page.controls if part.region in MARGINS and part.kind == "button" and not part.form]
        menus = page.with_meaning("account") + [
            part for part in menus[::-1] if not part.meanings - {"menu", "settings"}
        ]
        menus = [part for part in menus if part.name not in tried and not safety.click_needs_yes(page, part)]
        if page.with_meaning("log in"):
            raise Trouble("You do not seem to be logged in.")
        if not menus or len(tried) == _MOST_MENUS:
            raise no_way("log out")
        tried.add(menus[0].name)
        yield from hands.click(session, menus[0])
    yield from press(session, "log out", ways[:1])
