"""A user's turn, and the question that a request waits at."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import TypeVar

from earskim.assistant.english.requests import Step
from earskim.assistant.page.parts import Part

T = TypeVar("T")
MUDDLED = "muddled"
"""The intent of an answer whose value could not be picked out."""


@dataclass(frozen=True, repr=False)
class Turn:
    """It has no repr, since it may be a password."""

    text: str
    act: str
    steps: list[Step]
    intent: str = ""
    """The network's, if its reading was taken."""
    second: "Turn | None" = None
    """Another reading, to be tried if this one leads nowhere."""


@dataclass(frozen=True)
class Ask:
    text: str
    takes: Callable[[Turn], bool]
    """Whether a turn answers it. Any other turn is a request of its own."""
    help: str
    is_secret: bool = False
    is_confirmation: bool = False
    field: Part | None = None
    """The one whose value is asked for."""


Flow = Generator[Ask, Turn, T]
"""A request being carried out. It stops at each question, and is closed if the user turns to something else."""
