"""An answer to a read-back, in words that the plain rule for a yes does not know.

The words of a yes are a closed list, since the network takes "yes, abort" for one. It only guards their order.
"""

import re

from earskim.assistant.english.meanings import words_of
from earskim.assistant.intents import Request

READ_BACK = "Please confirm. Say yes or no."
"""The network hears this for any read-back, so that no page's words can sway a yes."""
_YES_WORDS = frozenset(
    "yes yeah yea yah yas yep yup aye yessir confirm confirmed approve approved absolutely definitely certainly".split()
)
_BESIDE_YES = _YES_WORDS | frozenset(
    """please thanks thank you very much so kindly ok okay alright sure indeed course oh ah er erm um uh well and then
    now i m am d ll will would like to do does that thats s is it its this the my all everything looks sounds seems fine
    good great right perfect lovely brilliant grand wonderful excellent splendid cool sweet nice awesome super correct
    champion tidy smashing cracking fab fantastic terrific marvellous marvelous bet
    nicely accurate exactly quite totally completely entirely really truly surely agree agreed accept consent happy
    ready with go ahead for let lets get done put through place placed order purchase booking buy book pay send submit
    proceed continue finish complete finalise finalize may can ta cheers pls plz them these those a we re ve have
    got be as should said say me from your help works ordered sent booked press hit click button ship up wrap settled
    mm mhm mmm huh hey ooh wow heck hell right away dandy ideal superb beautiful fabulous amazing kind
    further same needful give lot details address price total are both on alrighty righto okey dokey
    looking sound look seem wanted want us ticket roger indeedy positively surely naturally gladly""".split()
)
"""No refusal, condition, number or other thing can be said in these."""
_IDIOMS = re.compile(
    r"\b(?:no (?:worries|problems?|bother)|(?:work|fire) away|(?:spot|go|carry|crack|bang) on|of course|by all means"
    r"|(?:that ?s|that is) the one|no (?:objections?|changes)|nothing to add|thanks a million|all (?:set|in order)"
    r"|without a doubt|don t worry|made up my mind|bless you|why(?= yes)"
    r"|(?:finish|send) (?:it|the order) off|see it through|what i m after"
    r"|what i (?:want(?:ed)?|need|said)|off (?:you|we|it) go(?:es)?|sure thing|you bet|why not"
    r"|with pleasure|if you please|(?:(?<=yes )|(?<=please )|(?<=ahead )|(?<=my ))dear|(?:dearie|love|pet|hon"
    r"|honey|darling|sweetheart|mate|pal|bud|buddy|bro|dude|man|lad|boss|chief|friend|sir|madam|ma ?am|ji))\b"
)
_AS_GOOD_AS_YES = re.compile(
    r"\b(?:(?:is|s|all) correct|you bet|go for it|go (?:right )?(?:on )?ahead|do it|proceed"
    r"|(?:fire|work) away|(?:spot|bang) on|by all means|(?:put|send) it (?:on )?through"
    r"|that s it exactly|exactly right)\b"
)
_WAVERING = re.compile(
    r"(?i)\?|\b(?:is|does|can|may|will|would|should) (?:that|this|it|i|we)\b|\b(?:do i|i may|i can|are (?:you|we))\b"
    r"|\b(?:give|say|hit|got|wrap|get) me|\bhelp me\b|\byou (?:said|say) \w+ \w"
)
_LIKELY_YES, _SURE_OF_YES = 0.5, 0.7
_GOING_AHEAD = frozenset("yes submit check_out buy continue".split())


def plain_consent(said: str, requests: list[Request]) -> str | None:
    """None if the turn is a request of its own."""
    first = requests[0]
    plain = " ".join(words_of(said))
    opens_with_yes = plain.partition(" ")[0] in _YES_WORDS
    goes_ahead = all(request.intent in _GOING_AHEAD and not request.marks for request in requests)
    if goes_ahead and (first.intent == "yes" or opens_with_yes):
        words = {*_IDIOMS.sub("", plain).split()}
        has_yes = words & _YES_WORDS or _AS_GOOD_AS_YES.search(plain)
        is_clear = not _WAVERING.search(said) and has_yes and words <= _BESIDE_YES
        return "yes" if is_clear and first.sureness >= (_LIKELY_YES if opens_with_yes else _SURE_OF_YES) else "maybe"
    return {"no": "no", "unsure": "maybe"}.get(first.intent) if len(requests) == 1 else None
