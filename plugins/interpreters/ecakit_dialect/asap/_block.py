"""Finding what is Asap's own in a block. Plain BML 1.0 is left as it is, misspellings included."""

import re

from ecakit_core.errors import InputError
from ecakit_core.xmlreader import Element, local_name, namespace
from ecakit_core.xmltext import MURML
from ecakit_dialect._elements import behaviors, rename, take
from ecakit_dialect._rewriting import STAND_IN, Rewriting
from ecakit_dialect._spelling import BMLT
from ecakit_dialect.asap._descriptions import rewrite_descriptions
from ecakit_dialect.asap._extensions import REWRITERS, make_wait, take_parameters
from ecakit_dialect.asap._keyframes import morph_lexeme, table, write_frames
from ecakit_names import attribute, name_of, number_in

_NAO = "http://hmi.ewi.utwente.nl/stomprosnaoengine"
# Degrees to either side, and seconds for each swing, of a wiggly spine.
_WIGGLE, _WIGGLE_SWING = 7, 0.5
_MARY_VOICE = re.compile(r"(?:dfki|cmu|bits|hmm)-", re.IGNORECASE)
# The names that Asap's own characters give their morph targets.
_MESH_MORPH = re.compile(r"(?<=\()\s*+[^\s()]*morpher[^\s()]*+", re.IGNORECASE)
# Seconds from one of repeated blinks to the next, and the most of them in one behavior.
_BLINK_PERIOD, _MOST_BLINKS = 0.4, 100


def rewrite_asap(block: Element, rewriting: Rewriting) -> None:
    """Rewrite a `bml` element for `Rewriting.read`."""
    for element in behaviors(block):
        if namespace(element).lower() not in (BMLT, _NAO):
            _rewrite_attributes(element, rewriting)
            _rewrite_lexeme(element, rewriting)
            rewrite_descriptions(element, rewriting)
        elif name_of(element) in REWRITERS:
            _rewrite_extension(element, block, rewriting)
    for posture in (each for each in block.iter() if name_of(each) == "posture" and each.text):
        posture.text = _MESH_MORPH.sub(lambda name: morph_lexeme(name[0]) or name[0], posture.text or "")


def _rewrite_extension(element: Element, block: Element, rewriting: Rewriting) -> None:
    parameters = take_parameters(element)
    try:
        REWRITERS[name_of(element)](element, parameters, rewriting)
    except InputError as error:
        label = attribute(element, "id")
        used = any(f"{label}:" in value for each in block.iter() if each is not element for value in each.values())
        if label and used and element.getparent() is block:
            cause = f"this <{local_name(element)}> only keeps its time: {error.cause}"
            rewriting.warn(element, cause, "CUSTOM_BEHAVIOUR_NOT_SUPPORTED")
            make_wait(element, "start", "end")
        else:
            rewriting.leave_out(element, error.cause, "CUSTOM_BEHAVIOUR_NOT_SUPPORTED")
    else:
        if parameters:
            rewriting.warn(element, f"these parameters are not supported and are ignored: {', '.join(parameters)}")


def _rewrite_attributes(element: Element, rewriting: Rewriting) -> None:
    for key in list(element.attrib):
        if key.lower() == f"{{{BMLT}}}voice":
            voice = element.attrib.pop(key)
            if _MARY_VOICE.match(voice):
                rewriting.warn(element, f'the voice "{voice}" is one of MaryTTS, and the character\'s own is used')
            else:
                element.set("voice", voice)
        elif key.lower() == f"{{{BMLT}}}dynamic":
            del element.attrib[key]  # The eyes always stay on their target.


def _rewrite_lexeme(element: Element, rewriting: Rewriting) -> None:
    lexeme = attribute(element, "lexeme").lower()
    kind = name_of(element)
    if kind == "gesture" and lexeme.startswith("greta_"):
        rewriting.gesture(element, lexeme)
    elif kind == "head" and lexeme in table("head"):
        take(element, "lexeme", "amount", "repetition", "spindirection")
        rename(element, "gesture")
        element.set("lexeme", table("head")[lexeme])
        rewriting.warn(element, f'the head has no "{lexeme}", and "{element.get("lexeme")}" stands in', STAND_IN)
    elif kind == "head" and lexeme in table("axes"):
        rewriting.head(element, table("axes")[lexeme])
    elif kind.startswith("posture") and any(value.lower() == "wiggly" for pose in element for value in pose.values()):
        rewriting.warn(element, "a wiggly spine is no pose here, so the trunk sways twice instead", STAND_IN)
        take(element, "amount")
        element.tag, element[:] = f"{{{MURML}}}murmlgesture", []
        write_frames(element, [(n * _WIGGLE_SWING, {"vl5": (_WIGGLE * (-1) ** n, 0, 0)}) for n in range(1, 5)])
    elif kind == "facelexeme" and lexeme in table("faces"):
        rewriting.face(element, table("faces")[lexeme])
    elif kind == "facelexeme" and lexeme == "repeated_blink":
        times = min(max(round(number_in(take(element, "repetition")) or 1), 1), _MOST_BLINKS)
        take(element, "lexeme", "amount")
        element.tag = f"{{{MURML}}}murmlface"
        write_frames(element, [(n * _BLINK_PERIOD / 2, {"eyeBlink": (n % 2,)}) for n in range(2 * times + 1)])
