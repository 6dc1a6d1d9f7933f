"""A request about somebody's message, whatever the order of its words: "Ann's mail should go to Bob"."""

import re

_MESSAGE = re.compile(r"\b(?:e-?mails?|mail|messages?|inbox)\b|\w sent (?:to )?(?:me|you)\b", re.I)
_NOT_AN_ORDER = re.compile(
    r"^(?:what|which|who|when|where|why|how|is|are|was|did|does|do|has|have|should|read|open|search)\b"
    r"|n't\b|\b(?:not|never|maybe|if|all|every|an e-?mail|a message|a new|about|dot)\b"
    r"|'s (?:\w+ ){1,3}(?:e-?mail|mail|message)",
    re.I,
)
_ACTIONS = {
    "reply": r"repl(?:y|ied)|respond|answer|write back",
    "forward": r"forward(?:ed)?|send|pass (?:on|along)|give|share|(?:be|go) (?:sent )?to",
    "delete": r"deleted?|removed?|erased?|trash(?:ed)?|get rid of",
    "star": r"star(?:red)?|important|flag(?:ged)?",
}
_NAME = (
    r"(?!(?:the|my|me|you|it|that|this|i|an?|be|inbox|e-?mail|please|them|him|her|and)\b)"
    r"([^\W\d][\w@.-]*\w(?: (?-i:[A-Z][a-z]+))?)"
)
_SENDER = re.compile(rf"\b(?:from|by) {_NAME}|\b(\w+)'s\b|\b(\w+) (?:sent|wrote)\b", re.I)
_RECIPIENT = (rf"\b(?:to|with) (?!forward|send|get|pass){_NAME}", rf"\b(?:send|forward|give|want) {_NAME}")
_WORDS = re.compile(r'(?:\b(?:saying|(?:with )?the (?:text|words|message))[:,]? )?("[^"]*")|\bsaying (.+)', re.I)


def plain_mail_request(text: str) -> str | None:
    words = _WORDS.search(text)
    order = text[: words.start()] + text[words.end() :] if words else text
    sender = _SENDER.search(order)
    action = next((name for name, pattern in _ACTIONS.items() if re.search(rf"(?i)\b(?:{pattern})\b", order)), None)
    if not (sender and action and _MESSAGE.search(order)) or _NOT_AN_ORDER.search(order):
        return None
    request = f"{action} the message from {next(filter(None, sender.groups()))}"
    if action == "forward":
        others = f"{order[: sender.start()]};{order[sender.end() :]}"
        if not (recipient := next(filter(None, (re.search(one, others, re.I) for one in _RECIPIENT)), None)):
            return None
        request += f" to {recipient[1]}"
    return f"{request} saying {words[1] or words[2]}" if words else request
