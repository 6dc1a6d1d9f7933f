"""What hearing needs to know of English."""

import re

ANSWERS = ("No", "Skip", "Stop", "Help", "Repeat", "Cancel")
"""These and the commands get the benefit of the doubt, so none may agree to anything or lose anything."""
COMMANDS = (
    *ANSWERS,
    *"Next|Previous|Continue|Faster|Slower|In full|Skim this|Summarize|Next heading|Next link|Next result".split("|"),
)
UNFINISHED = re.compile(
    r"(?:\b(?:the|an|my|to|of|for|from|with|and|or|but|at|is|dot|um|uh|er|click|type|select)|\d\W*\d\W*\d|(?<![\w'’])[a-z]|,)"
    r"[.?]*$",
    re.I,
)
"""People pause for longer after these, and within a number or a spelling."""
KEY_ECHO = re.compile(r"^(?:return\b(?! (?:to|on|date|flight|it|this|the)\b)|enter(?=[.,]|$))\W*", re.I)
"""What a screen reader says when the key to talk is pressed."""
STOP = re.compile(r"\bstop\b", re.I)
SOUNDS_LIKE_STOP = re.compile(r"st[aou][pbc]|\bs[hwl]?[ao]p|\bspot|\btop", re.I)
