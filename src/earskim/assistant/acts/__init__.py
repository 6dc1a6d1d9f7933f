"""Tell what kind of thing a user said: a wish, a command, an answer, a question."""

from earskim.assistant.acts.scheme import SYSTEM_ACTS, USER_ACTS, Turn
from earskim.errors import check_choice

__all__ = ["SYSTEM_ACTS", "USER_ACTS", "classify"]


def classify(text: str, previous_act: str | None = None, previous_text: str | None = None, first: bool = False) -> str:
    """The dialogue act of an English utterance: one of `USER_ACTS`. Text with no words is "Self-Talk".

    `previous_act`, one of `SYSTEM_ACTS`, and `previous_text` are the system's last turn, if there was one.
    `first` says that this is the first thing said since a site was opened.
    """
    from earskim.assistant.acts.model import act_of

    if previous_act is not None:
        check_choice("system act", previous_act, SYSTEM_ACTS)
    return act_of(Turn(text, previous_act, previous_text or "", first))
