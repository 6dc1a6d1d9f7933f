"""The everyday ways to ask for reading, at some speed. `requests` has a rule for each pattern."""

import re

from earskim.assistant.english.values import with_digits

_TEXT = r"page|article|text|story|post|thing|e-?mail|message|document|piece|chapter|part|bit"
_THIS = rf"(?: (?:the rest(?: of (?:it|this))?|(?:this|that|the)(?: whole| entire| full)? (?:{_TEXT})|it|this|that))?"
_ALOUD = r"(?: (?:to me|aloud|out(?: loud)?|again|from (?:here|the (?:top|start|beginning))))*"
_BACK = r"(?:(?:go|take me)(?: back)?|(?:get )?back) to"
_DOING = rf"(?:(?:go|read|skim|make|take|do|try|say){_THIS} )?"
_DEGREE = r"(?:(?:a (?:little |tiny )?(?:bit|little|tad|touch|lot)|even|much|way|slightly|still) )?"
_AFTER = r"(?: (?:a (?:little )?(?:bit|little|tad|touch|notch|lot)|again|still|(?:some |even )?more))*"
_TOO = (
    r"(?:(?:that|this|it|you)(?:'s|'re| is| are| was)? )?(?:(?:going|reading) )?(?:still |way |far |much |a (?:bit"
    r"|little) )*too"
)
_GIVE = (
    r"(?:(?:give|tell|read|show|get)(?: me)? |i (?:want|need)(?: to hear)? |i'd like |(?:can|could) i (?:get|have"
    r"|hear) |what(?:'s| is| are| were) )?(?:just |only )?"
)

MORE, END = "Say continue for more.", "That is the end."
"""A stretch of reading ends with one of these."""
CONTINUE = (
    rf"(?:continue|resume|go on|carry on|keep(?: on)?|{_BACK}) (?:with (?:the )?)?(?:reading"
    r"|skimming)"
    rf"{_THIS}|continue|go on|carry on|keep(?: on)? going|read on|resume|(?:read |tell me |give me )?(?:some )?more"
    r"|proceed"
    r"|move on|(?:continue|pick up|resume|carry on|go on)(?: reading)?(?: from)? where (?:you|we|i) (?:left off"
    r"|stopped|were|was)"
    r"|(?:read |hear )?the rest(?: of it)?|what(?:'s| comes| happens) next|then what|unpause"
    r"|(?:continue|go on|carry on) with (?:it|the (?:article|story|text))"
)
IN_FULL = (
    rf"(?:(?:read|hear|give)(?: me)?{_THIS}(?: again| to me)? )?(?:in (?:full|detail|its entirety)|fully|properly"
    r"|normally|verbatim"
    rf"|word (?:for|by) word|without (?:skimming|skipping(?: anything)?))|{_GIVE}(?:(?:the )?(?:full|complete|original"
    r"|unabridged)"
    r" (?:text|version|thing|article|story|details?)|every (?:single )?word|the whole (?:thing|text|story|article))"
    r"|(?:read|hear)(?: me)? (?:everything|it all|all of (?:it|this|that))|(?:stop|no|no more|quit|turn off) skimming"
    rf"|(?:don'?t|do not) (?:skim|skip anything|leave anything out)|(?:{_BACK} |read at )?(?:normal"
    r"|regular) speed"
    rf"|{_BACK} (?:normal|(?:the )?full text)"
)
FASTER = (
    rf"{_DOING}{_DEGREE}(?:faster|quicker|shorter|briefer|more (?:quickly|briefly)){_AFTER}|(?:speed|hurry)(?: it"
    rf"| this| things)? up{_AFTER}"
    rf"|{_GIVE}{_DEGREE}(?:less detail|fewer (?:words|details))|{_TOO} (?:slow(?:ly)?|long|wordy|detailed|much detail)"
    rf"|(?:skim|skip|leave out) (?:even )?more|(?:increase|raise|turn up|pick up) the (?:speed|pace)|shorten{_THIS}"
    rf"|{_DOING}(?:at |set (?:the )?)?(?:speed (?:to )?(?:[\d.]+|two|three|five|ten)|double speed|twice as fast"
    r"|(?:\w+ times as fast))"
    rf"|{_DOING}(?:as fast as (?:possible|you can)|(?:at )?(?:top|max(?:imum)?) speed)|(?:read )?(?:just "
    r"|only )?(?:the )?headings only"
)
SLOWER = (
    rf"{_DOING}{_DEGREE}(?:slower|more slowly|slowly){_AFTER}|slow(?: it| this| things)? down{_AFTER}"
    rf"|(?:{_GIVE}|(?:go into|read with|with|in) ){_DEGREE}more (?:detail|words)|{_TOO} (?:fast|quick(?:ly)?|brief"
    r"|choppy)"
    r"|not (?:so|that) (?:fast|quick(?:ly)?)|(?:skim|skip|leave out) less|(?:decrease|lower|reduce"
    r"|turn down) the (?:speed|pace)"
    r"|you(?:'re| are) (?:skipping|leaving out) too much|i can'?t keep up"
)
SKIM = (
    r"(?:(?:quickly |start )?(?:skim(?:ming)?(?:[ -]read)?|scan|speed[ -]?read)(?: through| over)?|(?:glance|run"
    r"|flick) (?:through|over)"
    r"|(?:do|give (?:me|it|this)|i want|i'd like) a (?:quick )?(?:skim|scan|read)(?: of| through)?"
    rf"|quickly read){_THIS}(?: quickly)?{_ALOUD}"
    rf"(?: (?:for|about) (?P<word>.+)| (?P<rest>.+))?|read{_THIS} (?:quickly|fast|briefly)"
)
SUMMARIZE = (
    rf"(?:(?:briefly |quickly )?(?:summari[sz]e|recap|sum{_THIS} up|boil{_THIS} down)|{_GIVE}(?:an? |the )?(?:short "
    r"|quick |brief )?"
    r"(?:summary|gist|overview|recap|rundown|tl[; ]?dr|short version|(?:main|key) (?:points?|ideas?|takeaways?)"
    r"|bottom line(?! of)))"
    rf"(?: (?:of|for|on))?{_THIS}(?: (?:briefly|in .+)| (?P<rest>.+))?|(?:tell me )?what(?:'s"
    rf"| is)?{_THIS}(?: is)?(?: all)? about"
    r"|in a nutshell|get to the point"
)
READ = (
    rf"(?:start |begin )?read(?:ing)?(?: me| out| through)?{_THIS}{_ALOUD}|what does (?:it|this|the (?:{_TEXT})) say"
    rf"|{_GIVE}(?:the |some |more )?details"
    r"|(?:read(?: me| out)?|tell me (?:more )?about|describe|(?:more )?details (?:of|on|about|for)) (?P<rest>.+)"
)
_NUMBERS = {"double": 2, "twice": 2, "top": 10, "max": 10, "maximum": 10, "possible": 10, "headings": 1000}
_VOICE = re.compile(
    rf"(?:talk|speak) {_DEGREE}(?:(faster|quicker|more quickly)|slower|(?:more )?slowly)"
    r"|you(?:'re| are)? (?:talk|speak)(?:ing)? too (?:(slow(?:ly)?)|fast|quickly)",
    re.I,
)


def named_speed(said: str) -> float | None:
    """How many times as fast as the full text, if the words say."""
    words = with_digits(said.lower().replace("as you can", "as possible")).split()
    figures = (float(word) if re.fullmatch(r"\d+(?:\.\d+)?", word) else _NUMBERS.get(word) for word in words)
    return next(filter(None, figures), None)


def steps_of(said: str) -> int:
    return 2 if re.search(r"(?i)\b(?:a lot|way|far)\b|(?<!too )\bmuch\b", said) else 1


def from_start(said: str) -> bool:
    return bool(re.search(r"(?i)\b(?:top|start(?! (?:read|skim))|beginning|whole|entire)\b", said))


def names_page(said: str) -> bool:
    return bool(re.search(r"(?i)\bpage\b", said))


def voice_step(said: str) -> int:
    """1 for "talk faster" and -1 for "talk slower", which are about the voice and leave no words out."""
    match = _VOICE.fullmatch(said)
    return (1 if any(match.groups()) else -1) if match else 0
