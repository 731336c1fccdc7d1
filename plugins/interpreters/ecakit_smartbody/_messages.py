"""The requests `vrSpeak` and `vrAgentBML`, and the replies to them."""

import re
from dataclasses import replace
from typing import NamedTuple

from ecakit_core.errors import InputError, Location
from ecakit_core.feedback import BlockProgress, Feedback, WarningFeedback
from ecakit_core.source import Source

_HEADER = re.compile(r"^[ \t\ufeff]*+(?:sbm?[ \t]++)?(?P<words>vr[a-z]++[ \t][^<\n]*+)", re.IGNORECASE | re.MULTILINE)
_FORMS = '"vrSpeak AGENT RECIPIENT ID <act>...</act>" or "vrAgentBML AGENT ID request <act>...</act>"'
_ENDS = {"DONE": "complete", "INTERRUPTED": "interrupted", "REVOKED": "error the request was not performed"}


class Request(NamedTuple):
    agent: str
    recipient: str | None
    id: str
    line: int


def read_requests(source: Source) -> tuple[list[Request], Source]:
    """The requests, and their XML alone. A source that does not start with a request has none."""
    if not _HEADER.match(source.text.lstrip()):
        return [], source
    requests, line, counted = [], 1, 0
    for header in _HEADER.finditer(source.text):
        line, counted = line + source.text.count("\n", counted, header.start()), header.start()
        if (request := _request(header["words"], line)) is None:
            raise InputError(f"this message is no request; write {_FORMS}", Location(source.name, line))
        requests.append(request)
    xml = _HEADER.sub("", source.text)
    if not xml.strip():
        raise InputError(f"the XML is missing from this request; write {_FORMS}", Location(source.name, line))
    return requests, replace(source, text=xml)


def replies(source: Source, feedback: Feedback) -> list[str] | None:
    """SmartBody has no message for a warning, so those are left to BML's feedback."""
    header = _HEADER.match(source.text.lstrip())
    if header is None or (request := _request(header["words"], 0)) is None:
        return None
    start = " ".join(filter(None, ("vrAgentBML", request.agent, request.recipient, request.id)))
    if isinstance(feedback, WarningFeedback):
        return None if feedback.id else [f"{start} end error {' '.join(feedback.message.split())}"]
    if isinstance(feedback, BlockProgress):
        return [f"{start} end {_ENDS[feedback.status]}" if feedback.status else f"{start} start"]
    return []


def _request(header: str, line: int) -> Request | None:
    kind, *words = header.split()
    if kind.lower() == "vrspeak" and len(words) == 3:
        return Request(words[0], words[1], words[2], line)
    if kind.lower() == "vragentbml" and len(words) in (3, 4) and words[-1].lower() == "request":
        return Request(words[0], words[1] if len(words) == 4 else None, words[-2], line)
    return None
