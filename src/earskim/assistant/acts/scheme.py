"""The dialogue acts of Ashok, Borodin, Stoyanchev and Ramakrishnan, and a turn in its context."""

from dataclasses import dataclass

USER_ACTS = (
    "Command-Intention",
    "Command-Task",
    "Command-Multiple",
    "Command-Navigation",
    "Information-Task",
    "Question-Task",
    "Self-Talk",
    "Help-Task",
)
SYSTEM_ACTS = (
    "Prompt",
    "Short-Response",
    "Long-Response",
    "Keyboard-Response",
    "Article-Response",
    "Question-Answer",
    "No-Response",
    "Help-Response",
)


@dataclass(frozen=True, slots=True)
class Turn:
    """What the user said, and what came just before it."""

    text: str
    previous_act: str | None = None
    previous_text: str = ""
    first: bool = False
    """Whether this is the first thing said since a site was opened."""
