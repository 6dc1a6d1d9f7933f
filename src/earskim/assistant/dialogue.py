"""The whole dialogue behind one object: an utterance in, a reply out."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass, field

import earskim
from earskim.assistant import hands
from earskim.assistant.acts import classify
from earskim.assistant.browser.tab import Tab
from earskim.assistant.english import answers
from earskim.assistant.english.asking import is_about_page
from earskim.assistant.english.goals import goal_of
from earskim.assistant.english.requests import LOOSE, Verb, parse
from earskim.assistant.routing import carry_out, is_meant_for_us
from earskim.assistant.session import Session
from earskim.assistant.skills.helping import help_with
from earskim.assistant.skills.navigation import open_address
from earskim.assistant.trouble import BrowserClosed, NotUnderstood, Trouble
from earskim.assistant.turns import MUDDLED, Ask, Flow, Turn
from earskim.assistant.understanding import understood
from earskim.errors import EarskimError

LONGEST_UTTERANCE = 5000
OWN_FAULT = "I hit a fault of my own"
_LONG_REPLY = 200
_MAY_ANSWER = frozenset(["", *"answer correct fill skip yes no unsure select click buy next previous".split()])
_ASIDES = (Verb.ASK, Verb.WHERE, Verb.REVIEW, Verb.SPELL, Verb.LIST)
"""These change nothing, so a question that is waiting can be asked again after them."""


@dataclass(frozen=True)
class Reply:
    text: str
    """One line, safe to print and to speak. It is empty when the user was not talking to us."""
    act: str
    """One of the paper's system acts."""
    wants_secret: bool = False
    """The next utterance is a password: do not show, speak or keep it."""
    wants_yes: bool = False
    is_last: bool = False
    """The user has said goodbye."""


@dataclass
class _Waiting:
    ask: Ask
    flow: Flow[None] = field(repr=False)


def warm_up() -> None:
    """Loads the models, which can be done while the browser starts."""
    classify("I want to read this page")
    _ = earskim.skim("The models are loaded before the first turn needs them.", focus="models").text
    importlib.import_module("earskim.readers.html")


class Assistant:
    """Call it from one thread at a time. It raises only `BrowserClosed`; any other trouble is a reply."""

    def __init__(self, tab: Tab) -> None:
        self._session = Session(tab)
        self._waiting: _Waiting | None = None
        self._last = Reply("", "No-Response")
        self._is_first = True

    def open(self, address: str) -> Reply:
        self._drop_question()
        self._is_first = True
        return self._replying(lambda: self._advance(open_address(self._session, address)), "Short-Response")

    def reply(self, utterance: str) -> Reply:
        if len(utterance) > LONGEST_UTTERANCE:
            self._session.say(f"That is over {LONGEST_UTTERANCE:,} characters. Say it in parts.")
            return self._reply("Short-Response")
        try:
            return self._answer(utterance)
        except BrowserClosed:
            raise
        except Exception as error:
            self._own_up(error)
            return self._reply("Short-Response")

    def _own_up(self, error: Exception) -> None:
        """Ending the program would close the browser on a half-filled form. The details could hold a password."""
        self._session.say(f"{OWN_FAULT}, of the kind {type(error).__name__}. Try it in other words.")

    def _answer(self, utterance: str) -> Reply:
        act = classify(utterance, previous_act=self._last.act, previous_text=self._last.text, first=self._is_first)
        ask = self._waiting.ask if self._waiting else None
        turn = understood(self._session, Turn(utterance, act, parse(utterance)), ask)
        verb = turn.steps[0].verb if len(turn.steps) == 1 else None
        is_answer = ask is not None and turn.intent in _MAY_ANSWER and ask.takes(turn)
        if not is_answer and not self._wants_clearer_yes(turn) and self._is_self_talk(turn, verb):
            return self._reply("No-Response")
        if not is_answer and verb is Verb.QUIT:
            self._drop_question()
            return Reply("Goodbye.", "Short-Response", is_last=True)
        if not is_answer and verb is Verb.REPEAT and self._last.text:
            return self._last
        self._is_first = False
        seems_help = turn.act == "Help-Task" and verb in LOOSE and (self._waiting or not is_about_page(utterance))
        seems_help = seems_help and not (verb is Verb.WISH and goal_of(turn.steps[0].rest))
        if not is_answer and (verb is Verb.HELP or (seems_help and not self._is_at_secret())):
            help_with(self._session, turn.text if turn.intent == "quit" else utterance, ask.help if ask else None)
            return self._reply("Help-Response")
        reads = verb in (Verb.READ, Verb.SKIM, Verb.SUMMARIZE, Verb.FASTER, Verb.SLOWER, Verb.IN_FULL)
        kind = "Article-Response" if reads else "Question-Answer" if turn.act == "Question-Task" else "Short-Response"
        return self._replying(lambda: self._take(turn, verb, is_answer), kind, turn)

    def _is_at_secret(self) -> bool:
        at = self._session.cursor
        return self._waiting.ask.is_secret if self._waiting else bool(at and at.is_secret and not at.value)

    def _wants_clearer_yes(self, turn: Turn) -> bool:
        return bool(self._waiting and self._waiting.ask.is_confirmation and answers.is_half_yes(turn.text))

    def _is_self_talk(self, turn: Turn, verb: Verb | None) -> bool:
        is_plain_word = answers.is_yes(turn.text) or answers.is_no(turn.text) or self._is_at_secret()
        is_classed_so = turn.act == "Self-Talk" and not turn.intent and verb in LOOSE and not turn.second
        seems_so = (
            (is_classed_so or turn.intent == "muse")
            and not is_plain_word
            and (answers.has_sign_of_musing(turn.text) or (turn.intent == "muse" and " " in turn.text))
        )
        return answers.is_musing(turn.text) or (seems_so and not is_meant_for_us(self._session, turn))

    def _take(self, turn: Turn, verb: Verb | None, is_answer: bool) -> None:
        session, waiting = self._session, self._waiting
        if waiting and is_answer:
            return self._advance(waiting.flow, turn)
        if waiting and self._wants_clearer_yes(turn):
            return session.say("I need a plain yes or no")
        if turn.intent == MUDDLED:
            return session.say("I could not pick out the answer. Say only that")
        if waiting and verb is Verb.REVIEW and waiting.ask.is_confirmation:
            return None
        if waiting and (verb in _ASIDES or (verb is Verb.UNKNOWN and turn.act == "Question-Task")):
            session.look()
            aside = carry_out(session, turn)
            try:
                if next(aside, None):
                    session.say("Ask me that afterwards")
            finally:
                aside.close()
            return None
        self._drop_question()
        if waiting and verb in (Verb.STOP, Verb.CANCEL):
            return session.say(
                "Stopped. What you entered is still there", "Say continue to go on" * bool(session.visit.unfinished)
            )
        resume = session.visit.unfinished if waiting and verb is Verb.UNKNOWN else None
        return self._advance(self._request_or_resume(turn, resume) if resume else self._request(turn))

    def _request_or_resume(self, turn: Turn, resume: Callable[[], Flow[None]]) -> Flow[None]:
        """Words that lead nowhere do not end a form: its question is asked again."""
        try:
            yield from self._request(turn)
        except NotUnderstood:
            self._session.say("I did not understand that")
            yield from resume()

    def _request(self, turn: Turn) -> Flow[None]:
        session = self._session
        try:
            # The page may have opened a dialog, or tried to send something, since the last turn.
            is_asking = bool(session.tab.held or (session.tab.dialog and session.tab.dialog.type != "alert"))
            yield from hands.attend(session)
        finally:
            hands.refuse_all(session)
        session.look()
        if is_asking:
            session.say("That is answered. Say again what you wanted")
        else:
            yield from carry_out(session, turn)

    def _advance(self, flow: Flow[None], answer: Turn | None = None) -> None:
        self._waiting = None
        try:
            self._waiting = _Waiting(flow.send(answer) if answer else next(flow), flow)
            self._session.questions += 1
        except StopIteration:
            return

    def _drop_question(self) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting:
            waiting.flow.close()

    def _replying(self, work: Callable[[], None], act: str, turn: Turn | None = None) -> Reply:
        try:
            work()
        except Trouble as trouble:
            may_quote_secret = turn and answers.SECRET.search(turn.text) and str(trouble).startswith("I cannot find")
            self._session.say(
                "I cannot find that on this page. Say list the fields." if may_quote_secret else str(trouble)
            )
        except EarskimError as error:
            if isinstance(error, BrowserClosed):
                raise
            self._session.say(str(error))
        except Exception as error:
            self._own_up(error)
        return self._reply(act)

    def _reply(self, act: str) -> Reply:
        ask = self._waiting.ask if self._waiting else None
        if ask and act != "No-Response":
            self._session.say(ask.text)
        text = self._session.take_said()
        act = (
            "Prompt"
            if ask and text
            else "Long-Response"
            if act == "Short-Response" and len(text) > _LONG_REPLY
            else act
        )
        reply = Reply(text, act, self._is_at_secret(), bool(ask and ask.is_confirmation))
        if text:
            self._last = reply
        return reply
