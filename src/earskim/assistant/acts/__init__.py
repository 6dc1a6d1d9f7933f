"""Tell what kind of thing a user said: a wish, a command, an answer, a question."""

import re

from earskim.assistant.acts.scheme import SYSTEM_ACTS, USER_ACTS
from earskim.errors import check_choice

__all__ = ["SYSTEM_ACTS", "USER_ACTS", "classify"]

_RULES = (
    ("Self-Talk", r"^\W*$|^(hm+|um+|uh+|let me (see|think))\b"),
    ("Help-Task", r"^help\b|^how do i|what can i say|what does that mean"),
    ("Command-Navigation", r"^(skip|go|next|previous|back|stop|continue|scroll)\b"),
    ("Command-Task", r"^(click|select|press|choose|clear|erase|repeat|type|enter|fill|check|tick|faster|slower)\b"),
    ("Question-Task", r"^(what|where|when|which|who|why|how|is|are|does)\b|\?$"),
)


def classify(text: str, previous_act: str | None = None, previous_text: str | None = None, first: bool = False) -> str:
    """One of `USER_ACTS`. `previous_act` and `previous_text` are the system's last turn, if there was one."""
    if previous_act is not None:
        check_choice("system act", previous_act, SYSTEM_ACTS)
    for act, pattern in _RULES:
        if re.search(pattern, text.strip().lower()):
            return act
    if previous_act == "Prompt":
        return "Information-Task"
    wish = first or re.search(r"(?i)\b(want|need|looking|search|find)\b", text)
    return "Command-Intention" if wish else "Command-Multiple"
