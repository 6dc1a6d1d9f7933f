"""Reads what a WebSocket's message is for, in the ways that common protocols say it."""

import re
from collections.abc import Iterable

from earskim.assistant.english.meanings import hint_words

_HEAD = 2000
_HEARTBEAT = re.compile(r'\d?|\d?probe|\s*|\{\}|\{"type": ?6\}\x1e|\{"op": ?1,[^{}]*\}|[\0-\x1f\ufffd]{1,2}')
"""Those without a word: Engine.IO's, STOMP's, SignalR's, a gateway's opcode and MQTT's."""
_NAMED = re.compile(
    r'"(?:type|action|event|op|method|command|cmd|target|kind|msg|t)\\*"\s*:\s*\\*"([\w.:/ -]{1,40})\\*"'
)
_LISTED = re.compile(r'^[\d/\w,-]*\[((?:\s*(?:"[^"]*"|null|\d+)\s*,?){1,4})')
"""Socket.IO and Phoenix put the name in an array."""


def is_heartbeat(text: str) -> bool:
    return bool(_HEARTBEAT.fullmatch(text))


def purpose_of(text: str, entered: Iterable[str]) -> str:
    """In plain words, without what the user `entered`: "ping me later" is no heartbeat."""
    for value in filter(None, entered):
        text = "" if text.strip() == value else text.replace(f'"{value}"', '""')
    names = _NAMED.findall(text := text[:_HEAD])
    if listed := _LISTED.match(text):
        strings = re.findall(r'"([^"]*)"', listed[1])
        names = [*(strings[:1] if listed[1].count(",") < 4 else strings[-1:]), *names]
    if re.search(r'"query"\s*:\s*"\s*mutation\b', text):
        names.append("mutation")
    # A protocol of plain lines opens with its verb.
    return hint_words(" ".join(names or re.findall(r"^\W?([A-Z]{3,}\b|\w+$|\w+(?=:))", text)))
