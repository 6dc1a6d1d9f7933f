"""An answer to a read-back, in words that the plain rule for a yes does not know."""

from earskim.assistant.english.meanings import words_of
from earskim.assistant.intents import Request
from earskim.assistant.understanding.answers import SURE

READ_BACK = "Please confirm. Say yes or no."
"""The network hears this for any read-back, so that no page's words can sway a yes."""
_YES_WORDS = frozenset("yes yeah yep yup aye confirm confirmed absolutely definitely certainly".split())
_BESIDE_YES = _YES_WORDS | frozenset(
    """please thanks thank you very much so kindly ok okay alright sure indeed of course oh um uh well and then now i m
    am d would like to do does that s is it this the my all everything looks sounds seems fine good great right perfect
    lovely brilliant grand spot on correct exactly quite happy with go ahead for let get done put through place
    order purchase booking buy book pay send submit proceed continue may can ta cheers mate love dear sir""".split()
)
"""No refusal, condition, number or other thing can be said in these."""
_GOING_AHEAD = frozenset("yes submit check_out buy continue".split())


def plain_consent(said: str, requests: list[Request]) -> str | None:
    """The network alone never gives a yes. None if the turn is a request of its own."""
    first, words = requests[0], {*words_of(said)}
    if first.intent == "yes" and all(request.intent in _GOING_AHEAD and not request.marks for request in requests):
        is_clear = "?" not in said and words & _YES_WORDS and words <= _BESIDE_YES
        return "yes" if is_clear and first.sureness >= SURE else "maybe"
    return {"no": "no", "unsure": "maybe"}.get(first.intent) if len(requests) == 1 else None
