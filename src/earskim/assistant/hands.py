"""The only code that acts on a page. Every action passes through `_guarded`, so no skill can skip a confirmation."""

import time
from collections.abc import Callable
from contextlib import suppress

from earskim.assistant import safety
from earskim.assistant.english.answers import SECRET, is_no, is_yes
from earskim.assistant.english.requests import Verb
from earskim.assistant.gate import gate_for
from earskim.assistant.page.changes import has_listing, has_new_results, what_changed
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.page.passages import prepare_passages
from earskim.assistant.page.wording import label, sentences, shortened
from earskim.assistant.read_back import read_back, read_back_request
from earskim.assistant.session import Session
from earskim.assistant.trouble import Overdue, Trouble
from earskim.assistant.turns import Ask, Flow

_LATE_CHANGE_SECONDS = 0.5
_WATCH_SECONDS = 3.0
_RESTLESS_AFTER = 2
_MOST_DIALOGS = 5


def agrees(question: str) -> Flow[bool]:
    turn = yield Ask(
        sentences([question, "Say yes or no"]),
        lambda turn: is_yes(turn.text) or is_no(turn.text),
        "Nothing happens until you say yes. Say no to leave it, or say what to change.",
        is_confirmation=True,
    )
    return is_yes(turn.text)


def _confirm(session: Session, part: Part | None, question: str) -> Flow[None]:
    page, visit, is_for_held = session.page, session.visit, bool(session.tab.held)
    if not (yield from agrees(question)):
        raise Trouble("All right, I did not do it. What you entered is still there.")
    if session.tab.held and not is_for_held:
        # An earlier action set it off, so this yes does not cover it.
        yield from attend(session)
    is_restless = visit.expired_yeses >= _RESTLESS_AFTER
    now = session.look()
    then_state = safety.state_of(page, part, is_restless=is_restless)
    if session.tab.dialog or then_state != safety.state_of(now, part, is_restless=is_restless):
        visit.expired_yeses += 1
        raise Trouble("The page changed after I asked, so that yes has expired and I did nothing. Ask again.")
    visit.expired_yeses = 0


def attend(session: Session, part: Part | None = None) -> Flow[None]:
    """Deals with the dialogs and held requests that stop the page."""
    tab = session.tab
    for _ in range(_MOST_DIALOGS):
        if request := tab.held:
            before = session.page
            yield from _confirm(session, part, read_back_request(before, session.look(), part, request))
            tab.gate = None
            tab.release(True)
        elif dialog := tab.dialog:
            words = f"The page says: {shortened(dialog.message, 600)}"
            if dialog.type == "alert":
                session.say(words)
                tab.answer_dialog(True)
            elif dialog.type == "prompt":
                turn = yield Ask(
                    sentences([words, "Say your answer, or cancel"]),
                    lambda turn: turn.steps[0].verb not in (Verb.CANCEL, Verb.STOP, Verb.HELP, Verb.REPEAT),
                    "The page has opened a box for an answer. Say the answer, or say cancel.",
                    is_secret=bool(SECRET.search(words)),
                )
                if SECRET.search(words):
                    session.secrets.add(turn.text.strip())
                tab.answer_dialog(True, turn.text.strip())
            else:
                leaving = "Please confirm: leaving this page may lose what you entered"
                if not (yield from agrees(leaving if dialog.type == "beforeunload" else f"Please confirm. {words}")):
                    raise Trouble("All right, I said no to it. The page is as it was.")
                tab.gate = None
                tab.answer_dialog(True)
        else:
            return
    raise Trouble("The page keeps opening dialogs, so I closed them. Say go back to leave it.")


def refuse_all(session: Session) -> None:
    """Whatever was left unanswered gets a no."""
    tab = session.tab
    with suppress(Trouble):
        for _ in range(_MOST_DIALOGS):
            if tab.held:
                tab.release(False)
            elif tab.dialog:
                tab.answer_dialog(False)


def _guarded(
    session: Session,
    part: Part | None,
    action: Callable[[], None],
    *,
    needs_yes: bool = False,
    is_typing: bool = False,
    typed: str = "",
    is_travel: bool = False,
    should_change: bool = False,
) -> Flow[Page]:
    """Gives the page as it was before."""
    before, tab = session.page, session.tab
    try:
        # The gate of the last action stands until this one is made.
        if tab.held:
            yield from attend(session)
        if needs_yes and part:
            yield from _confirm(session, part, read_back(before, part))
        is_free = needs_yes or is_travel
        tab.gate = None if is_free else gate_for(before, part, session.secrets, is_typing=is_typing, typed=typed)
        session.actions += 1
        action()
        had_dialog = bool(tab.dialog)
        yield from attend(session, part)
        if not what_changed(before, session.look()) and should_change and not had_dialog:
            tab.await_change(_LATE_CHANGE_SECONDS)
            yield from attend(session, part)
            session.look()
    except Overdue as overdue:
        warning = " It may have gone through all the same, so check before you send it again." * needs_yes
        raise Trouble(f"{overdue}{warning}") from None
    finally:
        refuse_all(session)
        if gate := tab.gate:
            # A script may send after a pause. Later than this it is more likely the user's own hand on the browser.
            until = time.monotonic() + _WATCH_SECONDS
            tab.gate = lambda request: time.monotonic() < until and gate(request)
    return before


def _act(session: Session, part: Part, action: str, value: object = None) -> Callable[[], None]:
    identity = session.page.identity
    return lambda: session.tab.act(identity, part.id, action, value)


def click(session: Session, part: Part) -> Flow[Page]:
    page = session.page
    if part.is_disabled:
        raise Trouble(f"{label(part)} is unavailable now. The page may want something else first.")
    if part.kind == "media":
        return (yield from play(session, part, not part.is_on))
    if part.kind == "frame":
        return (yield from travel(session, lambda: session.tab.open(part.address)))
    if part.address.startswith(("mailto:", "tel:")):
        raise Trouble(f"That link is for another program. It goes to {part.address.partition(':')[2]}.")
    result = page.result_of(part)
    origin = (
        (page.address, page.results.index(result), session.earlier_results) if result and has_listing(page) else None
    )
    needs_yes = safety.click_needs_yes(page, part)
    action = _act(session, part, "click")
    before = yield from _guarded(session, part, action, needs_yes=needs_yes, should_change=not part.is_field)
    is_in_place = (session.page.identity, session.page.address) == (before.identity, before.address)
    session.visit.has_changed_in_place |= is_in_place and not part.is_field
    if "add to cart" in part.meanings:
        session.in_cart.append(page.product_of(part))
    elif part.meanings & {"delete", "place order"}:
        session.in_cart.clear()
    if session.page.replaces(before):
        session.opened_from, session.earlier_results = origin, 0
        session.titles_behind = [one.head.name for one in page.results] if origin else []
    return before


def fill(session: Session, field: Part, text: str) -> Flow[Page]:
    if field.is_secret and text.strip():
        session.secrets.add(text)
    text = text if field.type == "multiline" else text.replace("\n", " ")
    action = _act(session, field, "fill", text)
    return (yield from _guarded(session, field, action, is_typing=field.kind != "slider", typed=text))


def choose(session: Session, field: Part, places: list[int]) -> Flow[Page]:
    return (yield from _guarded(session, field, _act(session, field, "choose", places)))


def play(session: Session, media: Part, is_on: bool) -> Flow[Page]:
    return (yield from _guarded(session, media, _act(session, media, "play", is_on), is_typing=True))


def focus(session: Session, part: Part, action: str = "focus") -> Flow[Page]:
    """Or "hover", "scroll" to its end, or "raise" it to the top of the window."""
    return (yield from _guarded(session, part, _act(session, part, action), is_typing=True))


def reveal(session: Session, hidden: int) -> Flow[Page]:
    """Rests the pointer on whatever stands before the hidden element with this id."""
    identity = session.page.identity
    return (yield from _guarded(session, None, lambda: session.tab.act(identity, hidden, "hover"), is_typing=True))


def press(session: Session, part: Part | None, key: str, times: int = 1) -> Flow[Page]:
    """Enter on anything but a field is a click."""
    if key == "Enter" and part and not part.is_field:
        return (yield from click(session, part))

    def action() -> None:
        if part:
            _act(session, part, "focus")()
        session.tab.press(key, times)

    needs_yes = key == "Enter" and part is not None and safety.enter_needs_yes(session.page, part)
    if key == "Enter" and part is None:
        raise Trouble("The cursor is not on anything. Say what to click, or go to a field first.")
    return (yield from _guarded(session, part, action, needs_yes=needs_yes, should_change=key == "Enter"))


def wait(session: Session, field: Part, seconds: float) -> Flow[Page]:
    """For what typing brings up after a pause."""
    return (yield from _guarded(session, field, lambda: session.tab.await_change(seconds), is_typing=True))


def travel(session: Session, action: Callable[[], None]) -> Flow[Page]:
    """To an address, or through the history."""
    return (yield from _guarded(session, None, action, is_travel=True))


def report(session: Session, before: Page) -> None:
    """Says what changed, and puts the cursor on the first of any new results."""
    page = session.page
    session.say(what_changed(before, page, session.earlier_results) or "Nothing changed that I can see")
    if page.replaces(before):
        prepare_passages(page)
    if has_listing(page) if page.replaces(before) else has_new_results(before, page):
        session.move_to(page.results[0].head, "result")
        session.visit.listed = []
