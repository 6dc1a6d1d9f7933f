"""The default classifier: the assistant's network, but for a few words that mean the same everywhere."""

import re

from earskim.assistant.acts.scheme import USER_ACTS, Turn
from earskim.assistant.network import Network, assistant_network
from earskim.assistant.pieces import MOST_CHARACTERS, for_act

FIXED_ACTS = {
    "": "Self-Talk",
    "stop": "Command-Navigation",
    "wait": "Command-Navigation",
    "skip": "Command-Navigation",
    "go back": "Command-Navigation",
    "repeat": "Command-Task",
    "help": "Help-Task",
    "yes": "Information-Task",
    "no": "Information-Task",
}
"""Silence is ignored, a yes or a no never is, and the ways out of a prompt must not be typed into its field."""


def act_of(turn: Turn, network: Network | None = None) -> str:
    words = " ".join(re.findall(r"\w+", turn.text[:MOST_CHARACTERS].lower()))
    return FIXED_ACTS.get(words) or USER_ACTS[(network or assistant_network()).run([for_act(turn)]).acts.argmax()]
