"""Feedback as the state messages that a PML player sends."""

from html import escape

from ecakit_core.feedback import BlockProgress, Feedback, WarningFeedback
from ecakit_core.xmltext import legal_text


def state_message(feedback: Feedback) -> str | None:
    """`started` and `finished` for a block, and `failed` for one that is stopped or a behavior that has a fault."""
    if isinstance(feedback, BlockProgress):
        ending = "finished" if feedback.status == "DONE" else "failed"
        name, state = feedback.block, "started" if feedback.sync == "start" else ending
    elif isinstance(feedback, WarningFeedback) and ":" in feedback.id:
        name, state = feedback.id, "failed"
    else:
        return None
    return f'<message><state refId="{escape(legal_text(name))}" type="{state}"/></message>'
