"""Words as they are compared, and the names that mean the same control or the same fact."""

import re
import unicodedata
from functools import lru_cache

from earskim.english.basics.common_words import STOP_WORDS
from earskim.language.terms import stems

LITTLE_WORDS = frozenset(
    "a an the my your our this that of for to in on at is are it me i please with by s and".split()
)
_WORD = re.compile(r"[^\W_]+|[<>«»‹›×+]")

# A phrase that starts with "=" counts only as the whole name.
_CONTROLS = {
    "add to cart": "add to cart|add to basket|add to bag|add to trolley|add to shopping|add to order|=add",
    "buy": "buy|purchase|order now|book|reserve|place hold|place a hold|=order",
    "choose": "select|choose|=view deal",
    "menu": "=more|=menu|more options|more actions|=actions|=options",
    "cart": "cart|basket|=bag|shopping bag|=view bag|trolley|=view order|=review order",
    "checkout": "checkout|check out",
    "place order": "place order|pay|complete order|complete purchase|complete booking|confirm|submit order|finish",
    "submit": "submit|=go|=ok|=okay|=done|=enter",
    "send": "send",
    "save": "save|update",
    "continue": "continue|proceed|=next|next step",
    "search": "search|=catalogue|=catalog|find|look up|=go|=let s go|=filter|apply filter|show results"
    "|check availability",
    "log in": "log in|login|sign in|signin|log on",
    "log out": "log out|logout|sign out|log off|sign off",
    "register": "register|sign up|signup|create account|=join|new account",
    "compose": "compose|new message|new mail|new email|write",
    "reply": "reply|respond|answer",
    "forward": "forward",
    "delete": "delete|remove|trash|discard|bin|erase|destroy",
    "edit": "edit|=change|pencil|modify|rename",
    "create": "=new|create|add new",
    "star": "star|important|favorite|favourite|flag",
    "apply": "apply|application|enrol|enroll",
    "begin": "start now|get started|=start|=begin|begin now",
    "close": "close|dismiss|=×|=x|no thanks|not now",
    "accept": "accept|agree|allow",
    "refuse": "reject|decline|refuse|deny",
    "home": "=home|home page|homepage|main page|front page|start page",
    "next page": "=next|next page|=>|=»|=›|older|more results|load more|show more|next month|next results",
    "previous page": "=previous|=prev|previous page|=<|=«|=‹|newer|previous month",
    "play": "play|listen|sample|audio|recording",
    "contact": "contact|get in touch",
    "settings": "settings|preferences|options",
    "help": "help|support|faq",
    "account": "account|profile",
    "reviews": "reviews|ratings",
    "subscribe": "subscribe|newsletter|mailing list",
    "jobs": "jobs|careers|vacancies|positions|openings",
    "inbox": "inbox|=mail|=messages",
    "small": "=s|=small",
    "medium": "=m|=medium",
    "large": "=l|=large",
    "extra small": "=xs|=extra small|=x small",
    "extra large": "=xl|=extra large|=x large",
}
# These are told by the shape of the whole name, whatever product is named in it.
_SHAPES = [
    (meaning, re.compile(pattern, re.I))
    for meaning, pattern in (
        (
            "one more",
            r"[+＋]|plus|(?:increase|increment)(?: (?:.* )?(?:quantity|qty|amount|count)\b.*)?|add (?:one|1) more\b.*",
        ),
        (
            "one fewer",
            r"[-−–－]|minus|(?:decrease|decrement|reduce)(?: (?:.* )?(?:quantity|qty|amount|count)\b.*)?"
            r"|(?:remove|subtract) (?:one|1)\b.*",
        ),
        ("add to cart", r"add .+ to (?:(?:the|my|your|shopping) )*(?:cart|basket|bag|trolley|order)"),
        ("add to cart", r"add(?: \d+)?(?: items?)?(?: for|\W*) ?[$£€][\d.,]+\W*"),
        ("place order", r"(?:place|complete|confirm|submit|send)(?: \w+){0,2} (?:order|purchase|booking)"),
        ("continue", r"next ?[:–-] ?\w.*"),
        ("menu", r"[⋮⋯…︙]|\.\.\.|•••"),
        ("cart", r"(?:(?:(?:my|your) )?bag|(?:view|review|my|your) order)\W+\d.*"),
        ("next page", r"[→⟩❯]|next ?[>»›→]+"),
        ("previous page", r"[←⟨❮]|[<«‹←]+ ?prev(?:ious)?"),
    )
]
_FACTS = {
    "origin": "=from|origin|leaving from|flying from|departing from|from city|from airport|departure city"
    "|departure airport|where from",
    "destination": "=to|destination|going to|flying to|arriving at|to city|to airport|arrival city|arrival airport"
    "|where to",
    "recipient": "=to|recipient|send to|addressee",
    "place": "=where|where are you|where would you|location|destination|city|town|place|area",
    "start": "depart|departure|leave|leaving|outbound|check in|checkin|checking in|start|pick up|=when|=date",
    "end": "return|returning|coming back|inbound|check out|checkout|checking out|=end|end date|until|drop off",
    "arrival": "arrive|arrival|land|get in",
    "people": "passengers|guests|adults|travellers|travelers|people|persons|tickets|party size",
    "quantity": "quantity|qty|how many|copies",
    "keywords": "keywords|=what|job title|=query|=q|=s|search|looking for|=role|=position",
    "first name": "first name|firstname|given name|forename|christian name",
    "last name": "last name|lastname|surname|family name",
    "full name": "=name|full name",
    "username": "username|user name|user id|=user|=login",
    "password": "password|passcode|passphrase|pass word|pin",
    "email": "email|e mail",
    "phone": "phone|telephone|mobile|cell|tel",
    "street": "street|=address|address line|line of address|home address|shipping address|delivery address",
    "city": "city|town",
    "state": "state|county|province|region",
    "postcode": "postcode|post code|postal code|zip|zipcode",
    "country": "country",
    "birth": "birth|birthday|born|dob",
    "card": "card|cc number|iban|account number|social security|passport",
    "subject": "subject|topic|=title",
    "message": "message|body|comment|=text|content|letter|statement|essay|=note",
    "voucher": "promo code|promotion code|promotional code|discount code|coupon|voucher",
    "year": "year|released|release date",
    "kind": "genre|category|=type|=kind",
    "maker": "author|artist|director|writer|composer|=by|wrote",
    "course": "program|programme|course|degree|major|study",
    "price": "price|cost|fare|how much|fee|rate|charge|tuition|total",
    "pay": "salary|=pay|pays|wage|compensation|earn",
    "duration": "duration|how long|length|flight time|travel time",
    "stops": "layover|stop|nonstop|non stop|stopover|direct|connection",
    "stock": "available|availability|stock|sold out|unavailable",
    "deadline": "deadline|due|closing date|closes|apply by",
    "delivery": "shipping|delivery|postage",
    "rating": "rating|rated|stars|score",
    "sender": "sender|=from|who sent",
}
PERSONAL = frozenset(
    "first name|last name|full name|username|password|email|phone|street|birth|card|message".split("|")
)
"""Facts that no search needs."""
PLACES = frozenset({"cart", "account", "inbox", "settings", "home", "contact", "help"})
"""Parts of a site, which nobody looks for with its search."""
GENERAL_NOUNS = re.compile(
    r"\b(?:items?|products?|things?|stuff|something|anything|somewhere|ones?|results?|jobs?|positions?|openings?|vacanc(?:y|ies)"
    r"|flights?|tickets?|hotels?|rooms?|movies?|films?|e-?mails?|messages?|place to stay)\b",
    re.I,
)
"""What a whole site is about, and so of no use in its search."""
ROW_NOUNS = re.compile(
    r"issue|ticket|bug|task|to-?do|page|post|article|section|entry|row|record|user|group|file|folder|event|note|card"
    r"|contact|comment|order|project|item|e-?mail|message",
    re.I,
)
"""What an application keeps a list of."""
TALLY = re.compile(r" ?\(\d+(?: \w+)?\)$")
"""A folder or a filter often has the number of its things after its name."""
ICON_WORDS = re.compile(
    r"\b(?:trash|delete|remove|destroy|plus|minus|pencil|star|reply|forward|send|close|search|cancel|menu|more|like|retweet|share|edit|next|prev"
    r"|previous|back|play|pause|cart|basket|add|print|settings|up|down|home|help|save)\b"
)
NOTHING_FOUND = re.compile(
    r"\bno (?:\w+ ){0,2}(?:found|match\w*|results?)\b|\b0 (?:results?|match\w*|(?:\w+ ){1,2}found)|\bfound 0\b"
    r"|nothing (?:was )?(?:found|match)|^(?:0|no) [a-z]+s\.?$",
    re.I,
)
ANNOUNCES_RESULTS = re.compile(r"(?:search )?results(?:$| for\b)|(?:found )?1 (?:result|match|\w+ found)", re.I)
CHANGES_ROW = re.compile(
    r"(?:un)?(?:archive|save|star|flag|like|mark|pin|follow|favou?rite|bookmark|snooze|share|report|cancel|renew)\b",
    re.I,
)
CHANGES_ANSWER = re.compile(r"(?:change|edit)\b", re.I)
EMPTY_CART = re.compile(r"\b(?:(?:cart|basket|bag|trolley) is (?:\w+ )?empty|no (?:items|products) in your)\b", re.I)
SOLD_OUT = re.compile(r"\b(?:sold out|out of stock|unavailable|fully booked)\b", re.I)
TOTAL = re.compile(r"\b(?:(?:sub)?total|amount due|to pay)\b", re.I)
LEADS_TO_MORE = re.compile(
    r"(?:(?:see|view|show|check|read|learn|find out|more|full) )*(?:availability|details|more|deals?|offers?|prices?"
    r"|rooms|info(?:rmation)?)|(?:book|apply|buy|reserve|select|view)(?: now)?",
    re.I,
)
"""A link by such a name is not its result's title."""
REPEATED_FIELD = re.compile(r"\b(?:confirm|verify|repeat|again|re-?(?:enter|type))", re.I)


@lru_cache(maxsize=20_000)
def words_of(text: str) -> list[str]:
    """In lower case, without accents or marks. The list is shared, so it is not to be changed."""
    plain = text if text.isascii() else re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return _WORD.findall(plain.lower())


@lru_cache(maxsize=20_000)
def hint_words(hint: str) -> str:
    """An author's `firstName` or `first_name` as words."""
    return " ".join(words_of(re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", hint)))


@lru_cache(maxsize=20_000)
def terms_of(text: str) -> tuple[str, ...]:
    """Stems, without the little words unless there are no others."""
    words = words_of(text)
    return tuple(stems([word for word in words if word not in LITTLE_WORDS] or words, "en"))


_FILLER = STOP_WORDS | frozenset(
    """i ll d m s ve want wanna need like love prefer please thanks okay ok go going pick choose choice chosen select
    selection option options use take make sure try hit button link box boxes checkbox checkboxes dropdown list menu
    labelled labeled marked called named reads written word text new think guess answer mark set let
    tick ticks check give well plus switch selected highlight""".split()
)


def is_filler(text: str, *, but_for: str) -> bool:
    """Whether it says nothing but these words."""
    return {*words_of(text)} <= _FILLER | {*words_of(but_for)}


def _key(text: str) -> tuple[str, ...]:
    return tuple(stems([word for word in words_of(text) if word not in ("the", "a", "an", "my", "your")], "en"))


def _phrases() -> dict[tuple[bool, tuple[str, ...]], set[str]]:
    table: dict[tuple[bool, tuple[str, ...]], set[str]] = {}
    for meaning, phrases in (_CONTROLS | _FACTS).items():
        for phrase in phrases.split("|"):
            table.setdefault((phrase[0] == "=", _key(phrase)), set()).add(meaning)
    return table


_PHRASES = _phrases()
_VAGUE = frozenset(_key("date day address number name code page now shopping of")) | LITTLE_WORDS
_SHAPE_TERMS = frozenset(
    _key(
        "add one 1 more increase decrease reduce remove plus minus quantity cart basket bag trolley order next previous"
    )
)


@lru_cache(maxsize=20_000)
def _read(text: str) -> tuple[frozenset[str], frozenset[str]]:
    if shaped := next((meaning for meaning, shape in _SHAPES if shape.fullmatch(text)), None):
        return frozenset({shaped}), frozenset(terms_of(text)) - _SHAPE_TERMS
    key = _key(text)
    found = set(_PHRASES.get((True, key), ()))
    is_whole, others, place = bool(found), set(), 0
    while place < len(key):
        size = next((size for size in (3, 2, 1) if (False, key[place : place + size]) in _PHRASES), 0)
        if size:
            found |= _PHRASES[False, key[place : place + size]]
        elif not is_whole:
            others.add(key[place])
        place += size or 1
    return frozenset(found), frozenset(others) - _VAGUE


def meanings_of(text: str) -> frozenset[str]:
    """The meanings of the longest known phrases in a name: "add to cart" does not also mean the cart."""
    return _read(text)[0]


def other_terms(text: str) -> frozenset[str]:
    """What it says besides its known phrases, such as the name in "delete Ann"."""
    return _read(text)[1]
