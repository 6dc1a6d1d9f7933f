"""Kinds of words, which tell whether a turn would keep its act in another context."""

import re
from itertools import pairwise

from earskim.assistant.acts.scheme import Turn

_KINDS = {
    "move": """go going next previous prev back backward backwards forward forwards skip jump move scroll top bottom up
        down start beginning end home return ahead further onward onwards past rewind advance before after following
        last earlier later over along leave exit navigate head""",
    "halt": """stop pause halt quiet hush shush silence enough hold hang shut quit plenty""",
    "resume": """continue resume carry keep proceed unpause""",
    "operate": """click press hit tap push select choose pick tick untick check uncheck toggle type enter fill clear
        erase delete remove edit change replace correct fix insert paste copy cut undo redo activate expand collapse
        close dismiss refresh reload deselect unselect backspace spell set wipe scratch capitalize swap overwrite""",
    "voice": """repeat again faster slower louder quieter softer speed slow slowly fast volume mute pardon rate
        voice""",
    "errand": """buy purchase order book reserve pay apply submit send reply forward attach upload download print save
        add share sign log register enroll enrol subscribe unsubscribe cancel confirm compare sort filter archive block
        report flag mark bookmark checkout schedule request accept decline withdraw renew finish complete finalize post
        email text play grab take put redeem track rebook upgrade highlight export""",
    "tell": """read skim summarize summarise summary gist overview describe description details reviews hear listen tell
        list recap outline shorten condense brief full whole entire rundown""",
    "ask": """what what's whats which who who's whose where where's when when's why how how's""",
    "auxiliary": """is are was were does do did has have will can could would am may shall isn't doesn't""",
    "pointer": """this that it these those them one""",
    "free text": """message body subject note notes comment comments reply dictate dictating describe description
        requests instructions statement essay reason why about question write anything more letter review""",
}
KINDS = {kind: frozenset(words.split()) for kind, words in _KINDS.items()}


def split_turn(text: str) -> list[str]:
    """Words and question marks."""
    return re.findall(r"\w+(?:'\w+)*|\?", text.lower().replace("’", "'"))


def asks_for_free_text(turn: Turn) -> bool:
    heard = split_turn(turn.previous_text)
    open_ended = not KINDS["free text"].isdisjoint(heard) or ("say", "?") in pairwise(heard)
    return turn.previous_act == "Prompt" and open_ended
