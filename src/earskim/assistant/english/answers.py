"""What a user says in answer to a question."""

import re

from earskim.assistant.english.meanings import words_of

_YES = (
    r"yes|yeah|yep|yup|aye|sure|confirm(?:ed)?|i confirm|(?:that ?s |that is |all )?correct|that ?s right"
    r"|go ahead|do it|please do|absolutely|definitely|affirmative|of course|certainly|go for it|that is right"
)
_WITH_YES = (
    r"please|ok|okay|alright|um|uh|oh|thanks|thank you|i do|i am|it is|i would|i (?:m|am) sure|thing|indeed|let s"
    r"|(?:(?:that|it|everything)(?: s| is)? )?(?:all )?(?:(?:looks|sounds) )?(?:fine|good|right|great|perfect)"
    r"|that ?s (?:it|the one)|go on|why not|totally|now|and|continue|proceed|log (?:me )?in"
    r"|(?:send|submit|buy|book|delete|remove|place"
    r"|order|pay|confirm|click|press|apply)(?: (?:it|that|(?:the|my) (?:order|form|message|email|booking"
    r"|application)))?"
)
# The whole utterance must be a yes: "yes, but change the date" and "yesterday" are not.
_CLEAR_YES = re.compile(rf"(?:(?:{_WITH_YES}) )*(?:{_YES})(?: (?:{_YES}|{_WITH_YES}))*")
_NO = re.compile(
    r"(?:(?:um|uh|oh|please|actually) )*(?:no|nope|nah|don t|do not|not (?:now|yet)|negative|neither"
    r"|none(?: of th\w+)?|wait|hold on)"
    r"(?: (?:no|thanks|thank you|don t|do not|do|wait|hang on|hold on|stop|cancel|not yet"
    r"|send|buy|delete|submit|it|that|please))*"
)
_UNCLEAR = re.compile(
    rf"(?:(?:{_WITH_YES}) )*(?:ok|okay|alright|fine|right|good|great|perfect)(?: please| thanks| then)?|maybe|perhaps"
    r"|i (?:guess|think|suppose)(?: so)?|y|(?:yes|yeah|yep) .*|uh huh|why not"
)
_SKIP = re.compile(
    r"(?:skip|pass)(?: (?:it|this|that)(?: one| field)?)?|next(?: field| one| question)?|none|nothing|blank|thanks"
    r"|leave (?:it|that|this)(?: blank| empty| as it is)?|i (?:don t|do not) have (?:one|any"
    r"|an? \w+(?: \w+)?)|not applicable"
    r"|no preference|doesn t matter|any|one way|n a|not (?:needed|necessary)|no need|(?:don t|do not) (?:bother|care)"
    r"|(?:that|it) (?:does not|doesn t) (?:apply|matter)|i (?:have none|haven t got one)|there isn t one"
    r"|(?:i d )?(?:rather|prefer) not(?: to)?(?: say)?|move on"
    r"|(?:nothing|none|not) (?:(?:that )?i can think of|else|special|in particular|really|to add)"
)
_CORRECTION = re.compile(
    r"^(?:(?:no|nope|sorry|oops|wait|actually|correction|that's (?:wrong|not right)|i mean|i meant|i said)\b[,.!:]* ?)+"
    r"(?:(?:it|that)(?:'s| is| should be| was)|(?:make|change) (?:it|that)(?: to)?)? ?(?P<rest>.*)$"
    r"|^(?:change|correct) (?:it|that) to (?P<other>.+)$",
    re.I,
)
_MUSING = re.compile(
    r"(?:(?:h+m+|u+[mh]+|e+r+m*|a+h+|o+h+|m+|huh|well|ok|okay|so|right|oops|ugh|wow|interesting|thanks"
    r"|thank you|i see|let me (?:see|think)"
    r"|let s see|(?:no |wait )*(?:hang|hold) on"
    r"|(?:(?:just|wait|give me) )?(?:one|a) (?:moment|sec(?:ond)?|minute)|where was i|now"
    r"|(?:i m )?(?:just )?(?:thinking (?:out loud|aloud)|talking to myself)"
    r"|(?<=[hm]m )what (?:should|shall|do) i do(?: next| now)?) ?)*"
)
_ALL = re.compile(
    r"(?:them )?(?:all|every\w*|each)(?: of)?(?: the| them)?(?: (?:check ?)?box(?:es)?| options?| fields?)?"
    r"|(?:the )?(?:whole )?form"
)
_SIGN_OF_MUSING = re.compile(
    r"\b(?:i|me|my|we|let|h+m+|u+[mh]+|o+h+|a+h+|huh|wow|ugh|oops|well|ok|okay|so|maybe|that|this|it|what|where|why|not|no"
    r"|come on|wait|good|nice|great|right|weird|strange|too|dear|gosh|god|honey|you)\b"
)
_NOTHING = re.compile(r"nothing|none(?: of th\w+(?: \w+)?)?")
SECRET = re.compile(r"\b(?:pass ?(?:word|code|phrase)|pwd?|pass(?= is )|pin|cvv|cvc|security code)\b", re.I)


def _plain(text: str) -> str:
    return " ".join(words_of(text))


def is_yes(text: str) -> bool:
    return "?" not in text and bool(_CLEAR_YES.fullmatch(_plain(text)))


def is_no(text: str) -> bool:
    return bool(_NO.fullmatch(_plain(text)))


def as_yes_or_no(text: str) -> str:
    """For a question on a form, where "I do" is a yes. It is never one to a read-back."""
    pattern = r"(?:i|we) (?:do|am|are|have|can|agree|accept|will)( not)?|(i (?:don|haven|can|won) t|i m not|never)"
    match = re.fullmatch(pattern, _plain(text))
    return text if not match else "no" if match[1] or match[2] else "yes"


def is_agreement(text: str) -> bool:
    """Enough for a tick box, which sends nothing."""
    pattern = r"(?:(?:ok|okay|sure|fine|alright|please|agreed?|accept(?:ed)?|(?:tick|check) (?:it|that|the box)) ?)+"
    return bool(re.fullmatch(pattern, _plain(text)))


def is_half_yes(text: str) -> bool:
    return bool(_UNCLEAR.fullmatch(_plain(text)) or _CLEAR_YES.fullmatch(_plain(text)))


def is_skip(text: str) -> bool:
    return bool(
        _SKIP.fullmatch(re.sub(r"^(?:(?:um|uh|oh|no|just|please|you can) )+| please$| thanks$", "", _plain(text)))
    )


def is_musing(text: str) -> bool:
    """Silence, or only sounds and stock phrases of thinking aloud."""
    return bool(_MUSING.fullmatch(_plain(text)))


def is_everything(text: str) -> bool:
    return bool(_ALL.fullmatch(_plain(text)))


def all_but(text: str) -> str | None:
    """The exceptions in "everything except red and blue"."""
    whole, *rest = re.split(r"(?i),? (?:but|except(?: for)?|apart from|other than) ", text, maxsplit=1)
    return rest[0] if rest and is_everything(whole) else None


def is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(_plain(text)))


def correction(text: str) -> str | None:
    """What follows "no, I meant", which can be nothing."""
    match = _CORRECTION.match(text.strip().replace("’", "'"))
    return (match["rest"] or match["other"] or "") if match else None


def is_plain_correction(text: str) -> bool:
    """In dictation, "Sorry I am late" and "No thanks" correct nothing."""
    return bool(re.search(r"^(?:\w+ )?(?:i meant|i said|correction|(?:make|change) that)\b", _plain(text)))


def has_sign_of_musing(text: str) -> bool:
    """Without one, words that we cannot place are more likely a request, and silence would be the worse mistake."""
    return bool(_SIGN_OF_MUSING.search(_plain(text)))
