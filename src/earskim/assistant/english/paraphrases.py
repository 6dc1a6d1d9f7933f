"""Set phrases around a value or a name, which must be kept letter for letter and so is not left to the network."""

import re

_WANT = r"(?:(?:i|me|we)(?: really| just)? )?(?:want|wanna|need)|(?:i|we)(?:'d| would| should) (?:like|love|prefer)"
_PICK = r"select|choose|pick|tick|check|go (?:with|for)|i want|i'd like|i'll (?:have|take)"
_NO_QUESTION = r"(?!(?:what|which|is|are|was|were|how|why|did|have i|tell|read|list|show)\b)"

_PARAPHRASES = [
    (re.compile(pattern, re.I | re.S), plain)
    for pattern, plain in (
        # Journeys
        (
            r"get (?:me|us) (the (?:\w+est|least \w+|most \w+) (?:[\w-]+ ){0,2}?(?:flight|ticket|fare|room|hotel)\b.*)",
            r"book \1",
        ),
        # Boxes and lists
        (r"i (?:agree (?:to|with)|accept) (.+)", r"accept \1"),
        (r"only ((?:select|tick|check) .+)", r"\1"),
        (r"opt out of (.+)", r"unselect \1"),
        (
            rf"{_NO_QUESTION}(?!(?:click|press|hit|tap|push)\b|(?!{_WANT})\w+ selected$)"
            rf"(?:(?:{_WANT}|make sure(?: that)?|ensure|leave|keep|get|have) )?(.+?)"
            r"(?: (?:is|are|(?:needs? |has |have )?to be|should be))? (un)?(?:ticked|checked|selected)",
            r"\2select \1",
        ),
        (
            r"(?:put|place|add) (?:a |an )?(?:check|tick|cross|x)(?: ?mark)?s? (?:next to|by|in|on|beside|against"
            r"|for) (.+)",
            r"select \1",
        ),
        (r"(?:(?:turn|switch|toggle) (.+) on|switch on (.+))", r"select \1\2"),
        (r"(?:(?:turn|switch|toggle) (.+) off|switch off (.+))", r"unselect \1\2"),
        (rf"(?:in|from|on|under|for|using) (the [\w -]+?|\w+),? (?:{_PICK}) (.+)", r"select \2 in \1"),
        (rf"the (?:ones?|options?|box(?:es)?) (?:{_WANT}) (?:is|are) (.+)", r"select \1"),
        (r"(?:drop|pull) down (the (?:list|menu))", r"open \1"),
        # Fields
        (r"leave ((?:the|my) .+) (?:blank|empty)", r"clear \1"),
        (r"(?:pop|stick|throw|drop|spell out) (.+ (?:in|into) (?:there|the .*(?:field|box)))", r"type \1"),
        (rf"{_NO_QUESTION}(.+) (?:goes|should go|belongs) (?:in|into) (the .*(?:field|box))", r"type \1 in \2"),
        (
            rf"(?:have|make|get|{_WANT}) it (?:to )?(?:say|read) (.+)|(?:{_WANT}) (.+) (?:entered|typed)(?: in)?",
            r"type \1\2",
        ),
        (r"get me (logged|signed) (?:in|on)(.*)", r"log me in\2"),
        (
            r"use (\S+ and \S+) to (?:log|sign) (?:me )?(?:in|on)|(?:my |the )?credentials are (\S+ and \S+)",
            r"log in with \1\2",
        ),
        (rf"(the \w+(?: \w+)?) (?:that )?(?:{_WANT}) is (.+)", r"set \1 to \2"),
        (r"fill (.+?) (?:in|out|up) with (.+)", r"type \2 in \1"),
        (r"make ((?:the|my) (?!booking|reservation).+)", r"set \1"),
        (r"switch ((?:the|my) .+ to .+)", r"set \1"),
        (r"(?:add|say|place) (.+) (?:to|in|into) (the .*(?:field|box))", r"type \1 in \2"),
        (r"put (.+) down ((?:as|for) .+)", r"type \1 \2"),
        (r"(?:for|as) (the \w+(?: \w+)?),? use (.+)", r"type \2 in \1"),
        (r"(?:for|as|in|under) (?!the )((?:my )?\w+(?: \w+)?),? (?:put|type|enter|use|write) (.+)", r"type \2 in \1"),
        (r"use (?!the \w+ (?:\w+ )?to )(.+ (?:as|for) .+)", r"type \1"),
        (r"(?:start|begin|try) (?:by )?(?:typing|entering|writing)(?: in)? (.+)", r"type \1"),
        (r"(?:punch in|tap in|type out|write (?:in|down|out)|put down|insert|update(?= .+ to )) (.+)", r"type \1"),
        (
            r"(?:use|i have|i(?:'ve)? got) (?:an?|the|my) ((?:promo\w*|discount|coupon|voucher) code)(?:,| is|:)? (.+)",
            r"apply \1 \2",
        ),
        (r"no(?: thanks)? to (?:the |all )?cookies", "reject the cookies"),
        (r"(?:slide|drag|move) (the .*slider .+)", r"set \1"),
        # Messages
        (
            r"(?:e-?mail|message|tell|write to) (?!me\b|is\b)(\S+) (?:that|to say|(?=i |i'|we )) ?(.+)",
            r"write to \1 saying \2",
        ),
        (r"(?:shoot|drop|fire off) (an? (?:e-?mail|message|note) to .+)", r"send \1"),
        (r"(?:reply|respond|answer|write back)(?: with| that|:) (.+)", r"reply saying \1"),
        (
            r"(?:reply|respond|answer|write back)(?: to)?(?: him| her| them)? (?:and|to) (?:say|tell (?:him|her|them))"
            r"(?: that)? (.+)",
            r"reply saying \1",
        ),
        (r"open (it|this|that) up", r"open \1"),
        (r"(?:get rid of|throw (?:away|out)|bin) (.+)", r"delete \1"),
    )
]


def in_plain_words(said: str) -> str:
    matches = ((pattern.fullmatch(said), plain) for pattern, plain in _PARAPHRASES)
    return next((match.expand(plain) for match, plain in matches if match), said)
