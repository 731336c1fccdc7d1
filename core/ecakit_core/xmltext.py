"""The namespaces that ecakit writes, and the characters that XML can carry."""

import re

__all__ = ["ASAP", "BML", "BML_EXTENSIONS", "ECAKIT", "MURML", "SSML", "legal_text"]

ASAP = "http://www.asap-project.org/bmla"
BML = "http://www.bml-initiative.org/bml/bml-1.0"
BML_EXTENSIONS = "http://www.bml-initiative.org/bml/coreextensions-1.0"
ECAKIT = "urn:ecakit:bml"
MURML = "http://www.techfak.uni-bielefeld.de/ags/soa/murml"
SSML = "http://www.w3.org/2001/10/synthesis"

_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def legal_text(text: str) -> str:
    """The text with a space for each character that XML 1.0 forbids even when escaped. Offsets are kept."""
    return _ILLEGAL.sub(" ", text)
