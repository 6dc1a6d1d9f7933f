"""The words by which a page shows that a control commits the user to something."""

import re

_DELETES = (
    r"delete|remove|erase|discard|destroy|trash|wipe|purge|deactivate|terminate|revoke|empty"
    r"|clear (?:all )?(?:history|data|cart|basket)|(?:cancel|close|end) (?:\w+ )?(?:order|account|booking"
    r"|reservation|hold|appointment|subscription|membership|plan|flight)|unsubscribe|withdraw"
)
_BUYS = (
    r"buy|purchase|pay|order|pre-?order|book|reserve|rent|donate|bid|transfer|subscribe|upgrade|renew|charge"
    r"|place|top up|1-click|start (?:\w+ ){0,2}(?:trial|membership|subscription)"
)
_SENDS = (
    r"send|resend|submit|post|publish|tweet|retweet|invite|report|confirm|finish|complete|finali[sz]e"
    r"|sign(?! (?:in|out|up))|enrol+|rsvp|vote|(?:quick|easy|one-click) apply"
)

COMMITS = re.compile(rf"\b(?:{_DELETES}|{_BUYS}|{_SENDS})\b", re.I)
"""Anywhere in the name of a button."""
LINK_COMMITS = re.compile(
    rf"^\W*(?:yes\W+)?(?:{_DELETES}|{_BUYS}|{_SENDS})\b(?! (?:of|history|status|details|reviews?|office|club)\b)", re.I
)
"""A link is more often a title, so the verb must open it."""
DELETES = re.compile(rf"\b(?:{_DELETES})\b", re.I)
ADDRESS_COMMITS = re.compile(
    r"[/=?&](?:(?:delete|remove|destroy|unsubscribe)(?:[-_]?(?:item|account|all|message|post))?|buy|purchase"
    r"|pay|send|cancel(?=[=/]\d)|(?<=\d/)cancel)(?:[/?&=.]|$)",
    re.I,
)
"""In the path of a link."""
REQUEST_COMMITS = re.compile(
    rf"\b(?:{_DELETES}|buy|purchase|pay|payments?|orders?|book|bookings?|charge|transfer|send|submit|subscribe"
    r"|donate)\b"
)
"""In the path of a request that a script sends."""
TRACKING = re.compile(
    r"\b(?:(?:analytics|beacon|collect|metrics?|rum|telemetry|track\w*)\b"
    r"|(?:events?|logs?|ping|stats?)(?: (?:batch|bulk|json|php|v ?\d*))*$)"
)
"""The commoner words count only at the end, since "events/4/attend" and "log-in" are no statistics."""
SOCKET_COMMITS = re.compile(
    rf"\b(?:{_DELETES}|buy|purchase|pay|order|book|bid|charge|transfer|send|submit|donate|post|publish|create|save"
    r"|vote|mutation)\b(?<!unsubscribe)"
)
"""In what a socket's message calls itself, as are the next two."""
SOCKET_UPKEEP = re.compile(
    r"\b(?:ping|pong|heartbeat|hb|keep ?alive|ack|(?:un)?sub(?:scribe)?|join|leave|presence|typing|connect\w*|init"
    r"|hello|auth\w*|search|suggest\w*|autocomplete|query|get|fetch|load|list|history|filter|sort)\b"
)
SOCKET_DRAFTS = re.compile(r"\b(?:validate|change|input|keyup|keydown|blur|focus)\b")
AGREES = re.compile(r"^\W*(?:yes|ok|okay|sure|accept|agree|i agree|continue|proceed|do it|go ahead)\b", re.I)
"""Commits to whatever the words around it ask."""
CONSENTS = re.compile(
    r"(?:i )?(?:accept|allow|agree|reject|decline|refuse|deny|got it|(?:use )?(?:only )?(?:necessary|essential))"
    r"(?: (?:all|only|optional|additional|analytics|necessary|essential|non-essential|cookies))*$",
    re.I,
)
"""Answers a notice about cookies, if it stands in one."""
HARMLESS = re.compile(
    r"^\W*(?:(?:go )?back|cancel|close|dismiss|no|no thanks|not now|reset|edit|menu|play|pause|prev|previous"
    r"|(?:show|hide|view|read|load|see|sort|open|expand|collapse)\b.*|more|\d+)\W*$",
    re.I,
)
ONLY_SHOWS = re.compile(
    r"^\W*(?:(?:play|listen|search|find|look up|filter|prev|previous|newer)\b|[<«‹←⟨❮×x]$"
    r"|(?:close|dismiss)(?:$| .*\b(?:dialog|modal|menu|window|panel|pop-?up|banner|notice|notification|cart|search))"
    r"|(?:no thanks|not now|go|let.s go|apply filters?|show results|check availability|sample|audio)\W*$)",
    re.I,
)
"""Unlike "Close ticket", "Save search" or "Request a sample"."""
ON_MANY = re.compile(r"\b(?:all|selected)$", re.I)
"""Tells the button "Pay all" from the head of a column called "Pay"."""
NOT_A_COMMITMENT = re.compile(
    r"\b(?:sort|order) (?:by|order)\b|\b(?:remove|clear) (?:all )?filters?\b|submit search"
    r"|^add to (?:my |your |the )?order\b(?!.*\b(?:pay|buy|place|confirm)\b)"
    r"|^(?:find|search(?: for)?|look up)(?: an?| my| the)? \w+$",
    re.I,
)
FILTERS = re.compile(r"^(?:apply|filter|refine|sort|update)(?: (?:filters?|results|list))?$", re.I)
"""The button of a form that only narrows a list."""
UPDATES_CART = re.compile(r"^update(?: (?:cart|basket|bag|quantity|quantities))?$", re.I)
ORDER_SUMMARY = re.compile(
    r"(?:your )?(?:(?:order|booking|cart|basket|trip) summary)|your (?:order|booking|items)", re.I
)
SUMS = re.compile(r"(?:sub-?|order |grand )?total\b", re.I)
CLOCK = re.compile(
    r"\d+:\d\d:\d\d|(?<![$£€\d.,])\d+(?: / \d+)? ?(?:sec|secs|seconds?)\b|(?<=(?: in|ft:) )\d+:\d\d\b(?! ?[ap]m)"
)
"""A ticking clock is no change to the page."""
STAYS_IN_SHOP = re.compile(r"\b(?:shopping|browsing|reading)\b", re.I)
"""Tells "continue shopping" from a step of the checkout."""
