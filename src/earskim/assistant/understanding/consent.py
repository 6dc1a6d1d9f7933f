"""An answer to a read-back, in words that the plain rule for a yes does not know.

The words of a yes are a closed list, since the network takes "yes, abort" for one. It only guards their order.
"""

import re

from earskim.assistant.english.meanings import words_of
from earskim.assistant.intents import Request
from earskim.assistant.understanding.answers import SURE

READ_BACK = "Please confirm. Say yes or no."
"""The network hears this for any read-back, so that no page's words can sway a yes."""
_YES_WORDS = frozenset(
    "yes yeah yea yep yup aye yessir confirm confirmed approve approved absolutely definitely certainly".split()
)
_BESIDE_YES = _YES_WORDS | frozenset(
    """please thanks thank you very much so kindly ok okay alright sure indeed course oh ah er erm um uh well and then
    now i m am d ll will would like to do does that thats s is it its this the my all everything looks sounds seems fine
    good great right perfect lovely brilliant grand wonderful excellent splendid cool sweet nice awesome super correct
    champion tidy smashing cracking fab fantastic terrific marvellous marvelous bet
    nicely accurate exactly quite totally completely entirely really truly surely agree agreed accept consent happy
    ready with go ahead for let lets get done put through place placed order purchase booking buy book pay send submit
    proceed continue finish complete finalise finalize may can ta cheers pls plz""".split()
)
"""No refusal, condition, number or other thing can be said in these."""
_IDIOMS = re.compile(
    r"\b(?:no (?:worries|problems?|bother)|(?:work|fire) away|(?:spot|go|carry|crack|bang) on|of course|by all means"
    r"|what i (?:want(?:ed)?|need|said)|off (?:you|we|it) go(?:es)?|send it off|sure thing|you bet|why not"
    r"|with pleasure|if you please|(?:(?<=yes )|(?<=please )|(?<=ahead )|(?<=my ))dear|(?:dearie|love|pet|hon"
    r"|honey|darling|sweetheart|mate|pal|bud|buddy|bro|dude|man|lad|boss|chief|friend|sir|madam|ma ?am|ji))\b"
)
_WAVERING = re.compile(r"(?i)\?|\b(?:is|does|can|may|will|would) (?:that|this|it|i)\b|\b(?:do i|i may|i can)\b")
_GOING_AHEAD = frozenset("yes submit check_out buy continue".split())


def plain_consent(said: str, requests: list[Request]) -> str | None:
    """None if the turn is a request of its own."""
    first = requests[0]
    if first.intent == "yes" and all(request.intent in _GOING_AHEAD and not request.marks for request in requests):
        words = {*_IDIOMS.sub("", " ".join(words_of(said))).split()}
        has_yes = words & _YES_WORDS or re.search(r"(?i)(?:is|s|all) correct", said)
        is_clear = not _WAVERING.search(said) and has_yes and words <= _BESIDE_YES
        return "yes" if is_clear and first.sureness >= SURE else "maybe"
    return {"no": "no", "unsure": "maybe"}.get(first.intent) if len(requests) == 1 else None
