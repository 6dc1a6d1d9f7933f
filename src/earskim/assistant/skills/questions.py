"""Answers by quoting the page. It never makes up an answer."""

from dataclasses import replace
from urllib.parse import urlsplit

from earskim.assistant import hands, safety
from earskim.assistant.english.asking import Question, asks_leave
from earskim.assistant.english.meanings import TOTAL, meanings_of, words_of
from earskim.assistant.english.measures import price
from earskim.assistant.english.requests import Verb
from earskim.assistant.matching import GOOD, SAME, leaders
from earskim.assistant.page.changes import has_listing
from earskim.assistant.page.passages import Passage
from earskim.assistant.page.results import Result
from earskim.assistant.page.wording import described, entry, in_a_row, label
from earskim.assistant.quoting import Quote, Quoter, likeliest
from earskim.assistant.session import Session
from earskim.assistant.skills import cart, shelves
from earskim.assistant.skills.commands import activate
from earskim.assistant.skills.comparing import answer_about_all
from earskim.assistant.skills.guessing import link_about
from earskim.assistant.skills.navigation import back, go_to_result
from earskim.assistant.skills.subjects import Subject, subject_of
from earskim.assistant.skills.uncovering import closed_sections
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow, Turn

_MOST_SUBJECTS, _MOST_SECTIONS = 3, 8
_LONGEST_TEASER = 200
_DEEDS = (Verb.DO, Verb.SELECT, Verb.BUY, Verb.FILL, Verb.CLICK, Verb.PLAY, Verb.WISH, Verb.CHECK_OUT)


def _is_offer(result: Result | None) -> bool:
    return bool(result and result.head.kind == "link" and price(result.text) is not None)


def _is_teaser(result: Result) -> bool:
    """Such as a headline or a mail's subject, whose text is on a page of its own."""
    return len(result.text) < _LONGEST_TEASER and price(result.text) is None


def _say(session: Session, question: Question, quote: Quote, page: str = "page") -> None:
    """With the name of the result that it is about, so that it is not taken for another's."""
    result = quote.passage.result
    is_owned = result and (has_listing(session.page) or _is_offer(result))
    opening = f"for {result.title}, the" if result and is_owned and result.title not in quote.text else "the"
    verb = "has a link or button" if quote.passage.is_link and not result else "says"
    missing = [word for word in quote.absent if word in quote.lacking or not quote.is_sure]
    # Any quote would be taken for a yes.
    if missing and question.is_yes_or_no:
        said = f"{opening} {page} does not mention {in_a_row(missing, 'or')}, but {verb}"
    else:
        said = f"{'I am not sure, but ' * bool(missing or not quote.is_sure)}{opening} {page} {verb}"
    session.say(f"{said[0].upper()}{said[1:]}: {quote.text}")


def _is_general(question: Question) -> bool:
    """A result's sender or town has no label to find it by, so the whole result is the answer."""
    return not (question.wanted and question.wanted.is_needed) and {*question.words} <= question.light


def quotes_for(session: Session, quoter: Quoter, question: Question, subject: Subject) -> list[Quote]:
    """Never from other things on offer, unless the question names one."""
    page, is_listing = session.page, has_listing(session.page)
    current = session.result if is_listing else None
    words = [word for word in question.words if not quoter.words.is_same(word, page.name)]
    is_about_one = bool(subject.results or (current and question.points and current.opener))

    def is_named(passage: Passage) -> bool:
        return any(passage.result is result for result in subject.results)

    def is_other(passage: Passage) -> bool:
        result = passage.result
        if is_listing and result:
            return not (is_named(passage) or subject.is_certain or (is_about_one and _is_offer(result)))
        if passage.is_aside or _is_offer(result):
            title = result.head.name if result else passage.lead
            return any(quoter.words.is_in_title(word, title) for word in words) and not question.points
        # A bare "how much" is about the result, and no other price will do.
        return bool(question.words) or not subject.results

    rest = subject.rest if subject.rest.words or subject.rest.wanted else question
    own = quoter.quotes(rest, is_named, is_named=True) if subject.results else []
    return own + quoter.quotes(question, is_other)


def _entries(session: Session, question: Question) -> list[str]:
    """What the user has put in the fields that it names."""
    named = leaders(" ".join(question.words), session.page.fields, GOOD if question.is_about_own else SAME)
    return [entry(field) for field in named if field.is_filled or question.is_about_own][:_MOST_SUBJECTS]


def quote_if_plain(session: Session, text: str) -> bool:
    """For words that may be no question about the page at all. It answers only if it is sure, or finds all of them."""
    question, quoter = Question.of(text), Quoter(session.page)
    quote = (
        likeliest(quotes_for(session, quoter, question, Subject([], question)))
        if {*question.words} - question.light
        else None
    )
    if not quote or (quote.lacking and not quote.is_sure) or quote.passage.is_link:
        return False
    _say(session, question, quote)
    return True


def answers_leave(session: Session, turn: Turn) -> bool:
    """Whether a "can I" that has a command's verb was a question, which the page has now answered."""
    verb = turn.steps[0].verb
    is_doubtful = (
        verb is Verb.CANCEL or turn.steps[0].word == "take" or (verb in _DEEDS and turn.act == "Question-Task")
    )
    return is_doubtful and asks_leave(turn.text) and quote_if_plain(session, turn.text)


def _answer_here(session: Session, question: Question, page: str = "page") -> bool:
    quote = likeliest(quotes_for(session, Quoter(session.page), question, Subject([], question)))
    if not quote or quote.passage.is_link:
        return False
    _say(session, question, quote, page)
    return True


def _look_further(session: Session, question: Question, subject: Subject, quote: Quote | None) -> Flow[bool]:
    """On the page of the result that is asked about, or in closed sections. Whether that gave an answer."""
    page = session.page
    is_doubted = bool(quote and not quote.passage.is_link)
    if not has_listing(page):
        for lid in closed_sections(page)[: _MOST_SECTIONS * (not is_doubted)]:
            if lid.id in session.page.by_id:
                yield from hands.click(session, session.fresh(lid))
                if _answer_here(session, question):
                    return True
        return False
    meant = subject.results or [one for one in [session.result] if one and (question.points or not quote)]
    way = meant[0].opener if len(meant) == 1 and not question.is_about_any else None
    if not way or way is not meant[0].head or not way.leads_away or safety.click_needs_yes(page, way):
        return False
    # A question is no reason to visit another site.
    if urlsplit(way.address).netloc != urlsplit(page.address).netloc:
        return False
    if is_doubted and quote and not quote.lacking and not quote.clues["without_amount"]:
        return False
    yield from hands.click(session, way)
    said = session.take_said()
    is_answered = _answer_here(session, subject.rest if subject.results else question, f"page of {meant[0].title}")
    answered = session.take_said()
    if session.page.replaces(page):
        yield from back(session, is_quiet=True)
    session.take_said()
    session.say(said, answered)
    return is_answered


def answer(session: Session, text: str) -> Flow[None]:
    page, question = session.page, Question.of(text)
    carts = page.with_meaning("cart")
    if carts and meanings_of(" ".join(question.words)) == {"cart"} and "cart" not in meanings_of(page.name):
        return (yield from activate(session, carts[0]))
    if question.is_about_own and (entries := _entries(session, question)):
        return session.say(*entries)
    is_about_cart = (
        TOTAL.search(text)
        or {"owe", "altogether"} & {*words_of(text)}
        or (question.counted is not None and "i" in words_of(text))
    )
    is_behind_link = (
        session.in_cart and carts and not (session.visit.unfinished or any(map(safety.is_total, page.lines)))
    )
    is_in_reach = shelves.in_cart(page) if shelves.shows_cart(page) else is_behind_link and len(question.words) < 2
    if is_about_cart and is_in_reach:
        return (yield from cart.show(session))
    quoter = Quoter(page)
    if (yield from answer_about_all(session, quoter, question)):
        return None
    is_listing, subject = has_listing(page), (yield from subject_of(session, quoter, question))
    meant = subject.results or [one for one in [session.result] if one and len(question.words) < 2]
    is_behind = is_listing and question.wants_contents and len(meant) == 1 and _is_teaser(meant[0])
    if is_behind and (way := meant[0].opener) and way.leads_away:
        return (yield from activate(session, way))
    quote = likeliest(quotes_for(session, quoter, question, subject))
    owner = quote.passage.result if quote else None
    if is_listing and question.wants_contents and owner and _is_teaser(owner) and owner.head.leads_away:
        return (yield from activate(session, owner.head))
    if not (owner or subject.results) and (entries := _entries(session, question)):
        return session.say(*entries)
    if is_listing and (about := owner or next(iter(subject.results), None)):
        session.move_to(about.head, "result")
    if not (quote and quote.is_sure and not quote.passage.is_link) and (
        yield from _look_further(session, question, subject, quote)
    ):
        return None
    if quote:
        # A preview stops short of the answer as often as not.
        is_preview = is_listing and owner and "…" in owner.text
        _say(session, question, replace(quote, is_sure=False) if is_preview else quote)
        wanted = question.wanted
        is_short = is_preview or (wanted and wanted.is_needed and not wanted.is_in(quote.text))
        return session.say("Say open it for more" * bool(is_short and is_listing and owner and owner.opener))
    if session.result and is_listing and _is_general(subject.rest):
        return go_to_result(session, session.result)
    if subject.results and not question.is_about_any:
        raise Trouble(f"For {subject.results[0].title}, the page does not seem to say. Say open it for more.")
    if question.is_yes_or_no and (
        asked := leaders(" ".join(word for word in question.words if word not in question.light), page.fields, GOOD)
    ):
        return session.say(f"The page has a field for it: {described(asked[0])}")
    if question.words and (link := link_about(page, " ".join(question.words))):
        session.move_to(link, "link")
        raise Trouble(f"The page does not seem to say. It has a link that may, so say open {label(link)}.")
    if session.result and is_listing:
        raise Trouble("The page does not seem to say. Say open it for more about this result.")
    raise Trouble("The page does not seem to say. Say read the page, or search for it.")
