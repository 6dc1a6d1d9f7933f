"""The plain commands, as a list of steps. Only what the user says ever comes here, never a page's text."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from earskim.assistant.english import pacing
from earskim.assistant.english.mail import plain_mail_request
from earskim.assistant.english.misheard import as_meant
from earskim.assistant.english.paraphrases import in_plain_words
from earskim.assistant.english.references import UNITS
from earskim.assistant.english.topics import HELP


class Verb(Enum):
    STOP = auto()
    CANCEL = auto()
    QUIT = auto()
    REPEAT = auto()
    HELP = auto()
    WHERE = auto()
    BACK = auto()
    FORWARD = auto()
    RELOAD = auto()
    ADDRESS = auto()
    NEXT = auto()
    PREVIOUS = auto()
    CONTINUE = auto()
    NEXT_PAGE = auto()
    PREVIOUS_PAGE = auto()
    TOP = auto()
    BOTTOM = auto()
    GO_TO = auto()
    LIST = auto()
    READ = auto()
    SKIM = auto()
    FASTER = auto()
    SLOWER = auto()
    IN_FULL = auto()
    SUMMARIZE = auto()
    SPELL = auto()
    KEY = auto()
    CLICK = auto()
    SELECT = auto()
    UNSELECT = auto()
    FILL = auto()
    CLEAR = auto()
    UNDO = auto()
    SUBMIT = auto()
    FORM = auto()
    REVIEW = auto()
    PLAY = auto()
    ADD = auto()
    BUY = auto()
    CART = auto()
    CHECK_OUT = auto()
    HOVER = auto()
    SEARCH = auto()
    WISH = auto()
    DO = auto()
    """A verb that a control may be named by: "delete this", "reply to Ann"."""
    ASK = auto()
    UNKNOWN = auto()


LOOSE = frozenset({Verb.UNKNOWN, Verb.WISH, Verb.ASK})
"""Steps with no verb that says what to do."""


@dataclass(frozen=True)
class Step:
    verb: Verb
    said: str
    rest: str = ""
    """What follows the verb."""
    word: str = ""
    """The verb as it was said, where that matters."""
    is_reworded: bool = False
    """It was not said in the plain words of a command, so at a prompt it may well be dictation."""


CART = r"(?:the |my |our )?(?:shopping )?(?:cart|basket|bag|trolley)"
_UNIT = "|".join(UNITS.values())
_THIS = r"(?: (?:it|this|that|the|(?:this|that|the|the whole) (?:page|article|text|story|post|thing)))?"
_MOVE = r"(?:(?:go|move|skip|jump|take me)(?: on)? to |read |show me |what(?:'s| is| about) |and )?(?:the )?"
_CLICK = (
    r"click(?: on)?|press(?: on)?|hit|tap(?: on)?|push|activate|follow|open(?: up)?|expand|collapse|switch to|toggle"
)
_SELECT = (
    r"select|choose|pick|tick|check(?! ?(?:out|in)\b)(?: off)?|turn on|enable|go with|go for|(?:i'll )?take(?! me)"
)
_UNSELECT = r"un-?(?:select|tick|check)|de-?select|turn off|disable"
_FILL = (
    r"type(?: in)?|enter|input|put(?! me | us )(?: in)?|fill(?: in| out)?|set|change|correct|replace|key in|write"
    r"|dictate"
)
_DO = (
    r"delete|remove|trash|discard|archive|reply(?: to)?|respond to|answer|forward|star|flag|mark|like|retweet|share"
    r"|save|send|compose|e-?mail|message|apply(?: for| to)?|close|dismiss|accept|agree to|reject|decline|sort|filter"
    r"|log ?(?:me )?(?:in|out|on|off)|sign (?:me )?(?:in|out|up)|register|subscribe|unsubscribe|cancel"
    r"|confirm|contact|edit|print|add|create"
)
_WANT = (
    r"i(?: really| just)? (?:want(?:ed)?|wanna|need|wish|have|would like|would love|am going|am trying)"
    r"|i'd (?:like|love)|i'm (?:going|trying|hoping)|help me"
)
_RULES = [
    (verb, re.compile(pattern, re.I | re.S))
    for verb, pattern in (
        (
            Verb.STOP,
            r"(?:stop|stuck|pause)(?: (?:it|that|there|reading|talking|playing|the \w+))?|(?:be )?quiet|silence"
            r"|shut up|enough|that's enough",
        ),
        (Verb.CANCEL, r"cancel(?: that| it)?|never ?mind|forget (?:it|that)|abort|leave it"),
        (
            Verb.QUIT,
            r"quit|exit|good ?bye|bye|close the browser|i(?:'m| am) (?:all )?(?:done|finished) (?:browsing|for \w+)",
        ),
        (
            Verb.REPEAT,
            r"let me hear (?:that|it) again"
            r"|(?:repeat|say)(?: that| it)?(?: again)?|again|pardon(?: me)?|come again|what did you (?:just )?say"
            r"|what was that|sorry|what",
        ),
        (Verb.HELP, HELP),
        (
            Verb.WHERE,
            r"where am i|(?:what|which) (?:page|site) (?:is this|am i on)|what(?:'s| is) (?:on )?(?:this|the) (?:page"
            r"|screen|title)|describe (?:this|the) page",
        ),
        (
            Verb.BACK,
            r"(?:go |take me )?back(?: (?:a|one) page| to (?:the )?(?:(?:search )?results|list|previous page"
            r"|last page|search|inbox))?|return to (?:the )?(?:search )?results",
        ),
        (Verb.FORWARD, r"go forward(?: a page)?"),
        (Verb.RELOAD, rf"(?:reload|refresh){_THIS}|try again|retry"),
        (
            Verb.ADDRESS,
            r"(?:(?:go|browse|navigate) to|open|visit|load) (?P<rest>https?://\S+|[\w-]+(?:(?:\.| dot )[\w-]+)*(?:\."
            r"| dot )(?:com|org|net|edu|gov|io|info|uk|de|fr|ca|au)(?:/\S*)?)",
        ),
        (Verb.NEXT_PAGE, rf"{_MOVE}(?:next page(?: of results)?|more results)|(?:show|load)(?: me)? more(?: results)?"),
        (Verb.PREVIOUS_PAGE, rf"{_MOVE}previous page(?: of results)?"),
        (Verb.TOP, rf"{_MOVE}(?:top|start|beginning)(?: of (?:the |this )?page)?|start over|scroll to the top"),
        (Verb.BOTTOM, rf"{_MOVE}(?:bottom|end)(?: of (?:the |this )?page)?|scroll to the bottom"),
        (Verb.CONTINUE, pacing.CONTINUE),
        (
            Verb.NEXT,
            rf"{_MOVE}(?:next|following)(?: (?P<rest>[\w-]+(?: [\w-]+)?))?|skip(?: (?:it|this|that)(?: \w+)?| ahead)?"
            r"|(?:scroll|go|move) down|down|another(?: one)?|what else(?: is there| (?:do|have) (?:you|they) \w+)?",
        ),
        (
            Verb.PREVIOUS,
            rf"{_MOVE}(?:previous|prior)(?: (?P<rest>[\w-]+(?: [\w-]+)?))?|(?:go back to )?the (?:one before(?: that)?"
            r"|previous one)|(?:scroll|go|move) up|up|(?:go )?back one",
        ),
        (Verb.IN_FULL, pacing.IN_FULL),
        (Verb.FASTER, pacing.FASTER),
        (Verb.SLOWER, pacing.SLOWER),
        (Verb.SKIM, pacing.SKIM),
        (Verb.SUMMARIZE, pacing.SUMMARIZE),
        (
            Verb.REVIEW,
            r"read (?:it|that|(?:the|my) (?:form|answers)) back|(?:read|review|check)(?: back)? (?:the|my) (?:form"
            r"|answers)|what (?:have|did) i (?:enter|fill|type|put)\w*(?: in)?(?: so far)?",
        ),
        (
            Verb.LIST,
            r"(?:list|read(?: me| out)?|show(?: me)?|tell me|what are|what|which)(?: all| all of)?(?: the"
            rf"| my)? (?=\S*(?: \S+)?s\b)(?P<rest>{_UNIT})(?: are there| are here| do i have| (?:are )?on (?:this"
            r"|the) page)?",
        ),
        (
            Verb.SPELL,
            r"spell (?:that|it|this|out)(?: out| back)?|spell (?:the|my) (?P<rest>.+)|how is (?:that|it) spel+(?:ed|t)",
        ),
        (Verb.CART, rf"(?:read(?: me)?|what(?:'s| is) in) {CART}"),
        (Verb.HOVER, r"(?:hover(?: over| on)?|point (?:at|to)) (?P<rest>.+)"),
        (Verb.READ, pacing.READ),
        (
            Verb.KEY,
            r"(?:press|hit|push|tap) (?:the )?(?P<rest>enter|return|escape|tab|space(?: ?bar)?)(?: key)?"
            r"|(?P<word>enter|escape)",
        ),
        (
            Verb.FORM,
            r"(?:fill|complete)(?: in| out)? (?:it|(?:the|this|that|my) (?:\w+ )?(?:form|application|details))(?: in"
            r"| out)?|(?:start|continue(?: with)?|go back to|finish) the form",
        ),
        (
            Verb.CHECK_OUT,
            r"(?:(?:go|proceed|continue|take me|head|move on) to (?:the )?)?(?:check ?out"
            r"|payment)(?: as (?:a )?guest)?|(?:place|complete|finish|confirm|submit) (?:the |my |this )?(?:order"
            r"|purchase|booking|reservation)|pay(?: for (?:it|this|that|them))?",
        ),
        (
            Verb.SUBMIT,
            r"(?P<word>submit|send|save|post|search)(?: (?:it|this|that|off|them|everything)| (?:the|this|my) (?:form"
            r"|application|message|e-?mail|mail|reply|search|answers?|choices?|selections?|changes))?(?: off| in)?"
            r"|(?:i(?:'m| am) )?(?:all )?(?:done|finished)|that's (?:all|it|everything)|go|(?:run|do) the search",
        ),
        (
            Verb.ADD,
            rf"(?:add|put|stick|throw|pop|place) (?:(?P<rest>.+?) )?(?:to|in|into) {CART}(?: too| as well)?"
            r"|add (?:it|this|that)(?: one)?",
        ),
        (
            Verb.BUY,
            r"(?:(?:continue|proceed|go on) (?:to|with) )?(?P<word>buy|purchase|order|book|reserve"
            r"|rent)(?:ing)?(?: me)?(?: (?P<rest>.+))?",
        ),
        (
            Verb.BUY,
            r"(?:i'll (?:take|have|get|buy)|get(?: me)?|i want|i'd like) (?P<rest>(?:it|this|that|them)(?: \w+)?)",
        ),
        (
            Verb.PLAY,
            r"(?:play|listen(?: to)?|(?:let me )?hear)(?: (?P<rest>.+))?|(?:audio )?samples?(?: recordings?| tracks?)?",
        ),
        (Verb.GO_TO, r"check (?:my |the )?(?:e-?)?(?P<rest>mail|messages|inbox)"),
        (Verb.WISH, r"(?P<rest>write to .+)"),
        (Verb.UNSELECT, rf"(?:{_UNSELECT}) (?P<rest>.+)"),
        (Verb.CLICK, rf"(?:find and )?(?P<word>{_CLICK})(?: (?P<rest>.+))?"),
        (Verb.SELECT, rf"(?P<word>{_SELECT}):?(?: (?P<rest>.+))?"),
        (
            Verb.CLEAR,
            r"(?:clear|erase|empty|wipe|blank)(?: out)?(?: (?P<rest>.+))?|(?:delete|remove) (?P<word>what i \w+"
            r"|the text|.+ (?:field|box))|scratch that",
        ),
        (
            Verb.WISH,
            r"(?P<word>write|send)(?: out)? (?P<rest>(?:an? |a new )(?:e-?mail|mail|message|note|letter|reply)\b.*)",
        ),
        (Verb.FILL, rf"(?:use|using|in|into|for|under) (?P<word>the .+?),? (?:to )?(?:{_FILL}) (?P<rest>.+)"),
        (Verb.FILL, rf"(?:{_FILL}):? (?P<rest>.+)"),
        (
            Verb.GO_TO,
            r"(?:(?:go|move|skip|jump|navigate|scroll|head)(?: back| over| on| down| up)? to|take me (?:back )?to"
            r"|focus(?: on| into| in)?|visit|view) (?P<rest>.+)|go (?P<word>home)",
        ),
        (
            Verb.SEARCH,
            r"(?:(?:do a |run a )?search(?: (?:the|this) \w+)?(?: for)?|look (?:for|up)|find(?: me)?|show(?: me)?"
            r"|get me|(?:i(?:'m| am) )?(?:looking|searching|shopping) for|do you (?:have|sell|carry)|have you got"
            r"|(?:i'm|i am|we're) after"
            r"|(?:how|what) about):? (?P<rest>.+)",
        ),
        (Verb.DO, rf"(?P<word>{_DO})(?:[,:]? (?!is |address )(?P<rest>.+))?"),
        (Verb.WISH, rf"(?:{_WANT}|i(?:'m| am) (?:looking|interested))(?: to| in)? (?P<rest>.+)"),
        (Verb.WISH, r"(?P<rest>(?:fly|travel|stay|study)\b.+)"),
        (
            Verb.ASK,
            r"(?P<rest>(?:what|what's|whats|when|where|which|who|whose|why|how|is|are|does|do(?! not )|did"
            r"|can(?! we| you| of)"
            r"|will (?:it|i|they)|any|anything|tell me|compare(?= .+ (?:and|with) )|was|were|has|must i"
            r"|(?:in|at|on|by|for) (?:what"
            r"|which))\b.+)",
        ),
    )
]
_OPENING = re.compile(
    r"^(?:(?:u+[mh]+|e+r+m*|h+m+|ah|oh|ok|okay|alright|all right|right|well|so|now|then|and|also|hey|please"
    r"|kindly|just|great"
    r"|good|cool|actually|first(?=,)|next(?=, \w)|finally|after that|let's|lets|let me(?! hear| see| think)"
    r"|go ahead and|go on,? then(?=,? (?:put|add|stick|pop|buy|open|book|send)\b)|try to"
    r"|(?:can|could|would|will) you|(?:can|could|might|may|shall) we"
    r"|i(?:'d like| want| need) you to|you can)[,.!]*\s+)+",
    re.I,
)
_CLOSING = re.compile(
    r"(?:[,. ]+(?:please|thanks|thank you(?: very much)?|for me|now|then|instead|when (?:you're )?done"
    r"|(?:can|could) you (?:look (?:that|it) up|find (?:that|it|one))"
    r"|if you (?:can|could|would|don't mind)|(?<=, )(?:will|would|could|can) you))*[\s.!?,]*$",
    re.I,
)
_REMARK = re.compile(
    r"^(?:(?:no|nope|wait|sorry|oops|hold on|hang on|yes,? but|yes|yeah|yep|nah|sure|hi|hello|thanks|thank you"
    r"|(?:i'm |i am )?(?:all )?(?:done|finished)(?=,))[,.!]* )+(?!i (?:meant|said))",
    re.I,
)
"""Dropped only where a command follows, since "hello world" may be something to type."""
_WISHING = re.compile(rf"^(?:{_WANT}|can i|could i|may i)(?: to)? ", re.I)
_OPENS_STEP = (
    rf"{_CLICK}|{_SELECT}|{_UNSELECT}|type|enter|put|fill|set|clear|submit|search|find and|go (?:to|back)"
    r"|(?:log|sign) ?(?:me )?in|check ?out|(?:proceed|continue) to|(?:send|buy|book|read|add|skim|play|delete|order"
    r"|summari[sz]e|forward|reply to|remove|star|mark|save"
    r"|pop|stick|get|grab)(?: me)? (?:it|this|that|them|the \w+|one\b)"
    r"|(?:use|apply) (?:the |my )?\w+ code|reply (?:saying|with)|run the search"
    r"|add to|take me|go ahead and|(?:go|send|save|pay)\W*$"
)
_JOINT = re.compile(
    r"(?:[,.;]? (?:and then|then|(?:and )?after(?: that|wards),?|and(?<!find and)(?<!ahead and))|[,.;]"
    r"|(?<=\w)(?<!please)(?<!you)(?<!to)(?= (?:log|sign) me in\W*$))"
    rf"(?: also| finally| now| please| just)* (?=(?:{_OPENS_STEP})(?!\w))",
    re.I,
)
_OWNER_FIRST = re.compile(rf"^((?:for|on|in|under) [^,]+), ((?:{_CLICK}|{_SELECT}) (?:(?! and | then ).)+)$", re.I)
_SOUGHT_FIRST = re.compile(
    rf"^(?:scroll (?:\w+ )?to (.+?)|(?:find|look for) (.+?) in the (?:list|drop ?-?down)),? and ({_SELECT}) it\b", re.I
)
_BROWSING = re.compile(
    r"^(?:switch between|(?:navigate|look|go|scroll) through|expand) the [\w ]+?(?:[.,]|,? to|,? and) (?=find )", re.I
)
"""Tabs and closed sections are looked through anyway."""
_DICTATION = re.compile(
    r"\b(?:saying|and say|that says|(?:message|body|text)(?: is|:))|^dictate\b"
    r"|^(?:for|in) (?:the )?(?:comments?|message|notes?),? (?:write|type|put)\b",
    re.I,
)
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”')
_EXCLAIMED_SECRET = re.compile(r"(\bpass ?(?:word|code|phrase)(?:'s| is| to|:)? )([^\s\"]+!)$", re.I)
"""The mark at its end is part of it."""
_SINGLE_QUOTED = re.compile(r"(?<![^\s:])['‘]([^'’\"]+)['’](?!\w)")


def without_closing(text: str) -> str:
    return _CLOSING.sub("", text.strip())


def polite_core(text: str) -> str:
    """Without "um", "could you" and "please"."""
    text = " ".join(text.split())
    return without_closing(_OPENING.sub("", text))


def _without_remarks(text: str) -> str:
    while (shorter := _OPENING.sub("", _REMARK.sub("", text))) != text:
        text = shorter
    return text


def parse_step(clause: str) -> Step:
    clause = " ".join(clause.replace("’", "'").split())
    said, core = polite_core(clause), polite_core(_without_remarks(clause))
    # The "thanks" that ends a message is part of it.
    if re.search(r'(?i)\b(?:saying|(?:back|reply|respond) (?:and|to) say) [^"]+$', clause):
        said, core = _OPENING.sub("", clause), _without_remarks(clause)
    plain = in_plain_words(as_meant(core))
    if plain != said and (inner := _by_rule(plain)).verb is not Verb.UNKNOWN:
        return replace(inner, is_reworded=True)
    return _by_rule(said)


def _by_rule(said: str) -> Step:
    for verb, pattern in _RULES:
        if match := pattern.fullmatch(said):
            parts = match.groupdict()
            # "I want to go back" is the same as "go back".
            is_wrapped = verb in (Verb.WISH, Verb.ASK) and (core := _WISHING.sub("", said)) != said
            if is_wrapped and re.match(r"(?i).*?\b(?:to|can i|could i|may i|me) " + re.escape(core), said):
                inner = parse_step(core)
                if inner.verb not in (Verb.UNKNOWN, Verb.ASK):
                    return inner
            return Step(verb, said, parts.get("rest") or "", parts.get("word") or "")
    return Step(Verb.UNKNOWN, said, said)


def masked(text: str) -> str:
    """The same length, with nothing to be found between quotation marks."""
    return _QUOTED.sub(lambda match: "\0" * len(match[0]), text)


def parse(utterance: str) -> list[Step]:
    text = _EXCLAIMED_SECRET.sub(r'\1"\2"', _SINGLE_QUOTED.sub(r'"\1"', " ".join(utterance.split())))
    text = _OWNER_FIRST.sub(lambda match: f"{match[2].rstrip('.')} {match[1]}", _BROWSING.sub("", text))
    text = _SOUGHT_FIRST.sub(r"\3 \1\2", text)
    if about_mail := plain_mail_request(_without_remarks(text)):
        return [replace(_by_rule(about_mail), is_reworded=True)]
    hidden = masked(text)
    dictation = _DICTATION.search(hidden)
    # Unquoted dictation runs to the end, whatever it sounds like.
    end = dictation.start() if dictation and "\0" not in hidden[dictation.end() :] else len(text)
    # An opening "okay," or "no," is not a step of its own.
    joints = [
        match
        for match in _JOINT.finditer(hidden, 0, end)
        if polite_core(_without_remarks(f"{text[: match.start()]}, ."))
    ]
    starts, ends = [0, *(joint.end() for joint in joints)], [*(joint.start() for joint in joints), len(text)]
    return [parse_step(text[start:end]) for start, end in zip(starts, ends, strict=True)]
