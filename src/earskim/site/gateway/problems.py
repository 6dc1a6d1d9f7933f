"""What a visitor is told when there is no page to show."""

from http import HTTPStatus
from typing import NamedTuple

from earskim.errors import LimitError, NoTextError, SourceError
from earskim.readers.download import MediaTypeError, RedirectError, StatusError, TooLargeError, TooSlowError


class Problem(NamedTuple):
    status: int
    heading: str
    sentence: str
    offers_original: bool = True
    may_pass: bool = False
    """Whether trying again can help."""
    elsewhere: str | None = None
    """Where the site sent the visitor."""


class ProblemError(Exception):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem


OTHER_SITE = Problem(403, "Not on this site", "That address is not on a site that is summarized here.", False)
ONLY_READING = Problem(405, "Only for reading", "Nothing can be sent to the site from here.", False)
NOT_FOUND = Problem(404, "Page not found", "The site has no page at this address.", False)
CHANGED = Problem(410, "The text has changed", "Load the page again to hear its new text.", False, True)
NOT_HTML = Problem(415, "Not a web page", "This is a file, such as a document or a picture, so it has no summary.")
NO_TEXT = Problem(422, "No text to summarize", "This page has no text, or needs JavaScript to show it.")
TOO_LARGE = Problem(502, "Page too large", "This page is too large to summarize.")
UNREADABLE = Problem(502, "Page cannot be read", "This page redirects without end, or is too tangled to read.")
DOWN = Problem(502, "The site cannot be reached", "It may be down, so try again in a minute.", may_pass=True)
SLOW = Problem(504, "The site is too slow", "It did not send the page in time.", may_pass=True)
BUSY = Problem(503, "Too busy just now", "Many people are waiting, so try again in a moment.", may_pass=True)
OVERDUE = Problem(504, "That took too long", "The work on this page did not finish in time.", may_pass=True)
FAULT = Problem(500, "Something went wrong", "That failed because of a fault in earskim.")


def _answered(status: int) -> Problem:
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return NOT_FOUND._replace(status=status)
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return Problem(403, "Page not open to all", "The site refused this page; it may need you to sign in.")
    return Problem(502, "The site has a problem", f"It answered with error {status}.", may_pass=True)


def problem_of(error: SourceError) -> Problem:
    """The error's own sentence is for the owner: it names hosts, and gives advice for a command line."""
    match error:
        case StatusError():
            return _answered(error.status)
        case RedirectError():
            sentence = "This link leads to another site, which is not summarized here."
            return Problem(403, "On another site", sentence, False, elsewhere=error.target)
        case MediaTypeError():
            return NOT_HTML
        case TooSlowError():
            return SLOW
        case TooLargeError():
            return TOO_LARGE
        case LimitError():
            return UNREADABLE
        case NoTextError():
            return NO_TEXT
    return DOWN
