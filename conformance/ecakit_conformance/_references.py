"""The reference utterances, and their gestures."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from textwrap import indent
from types import MappingProxyType

from ecakit_core.behavior import Block
from ecakit_core.bml import read_bml
from ecakit_core.gesticon import Entry, read_gesticon
from ecakit_core.source import Source
from ecakit_core.xmltext import ASAP, BML

BEHAVIORS = (
    *("speech", "gesture", "pointing", "head", "headDirectionShift", "gaze", "gazeShift", "face", "faceFacs"),
    *("faceLexeme", "faceShift", "murmlface", "coverbal", "posture", "postureShift", "locomotion", "wait"),
    *("grasp", "put", "object", "emit"),
)
CONTROLS = ("interrupt", "activate", "parametervaluechange")
CONSTRAINTS = "constraints"

_PREFIXES = {
    "bmla": ASAP,
    "ecakit": "urn:ecakit:bml",
    "ext": "http://www.bml-initiative.org/bml/coreextensions-1.0",
    "murml": "http://www.techfak.uni-bielefeld.de/ags/soa/murml",
}


def read_data(name: str) -> str:
    return files("ecakit_conformance").joinpath("data", name).read_text(encoding="utf-8")


@cache
def world_utterances() -> Mapping[str, Mapping[str, str]]:
    """The content of those that need a stage of their own, by its name and then by theirs."""
    return tomllib.loads(read_data("world.toml"))


@cache
def reference_utterances() -> Mapping[str, str]:
    """Each reference utterance as a block of BML, by name. An interpreter's samples have these names."""
    documents, bodies = {}, tomllib.loads(read_data("utterances.toml"))
    for more in world_utterances().values():
        bodies |= more
    for name, body in bodies.items():
        declared = "".join(f' xmlns:{prefix}="{uri}"' for prefix, uri in _PREFIXES.items() if f"{prefix}:" in body)
        documents[name] = f'<bml xmlns="{BML}"{declared} id="{name}">\n{indent(body.strip(), "  ")}\n</bml>\n'
    return MappingProxyType(documents)


@cache
def reference_blocks() -> Mapping[str, Block]:
    return {name: read_bml(Source(text, name))[0] for name, text in reference_utterances().items()}


@cache
def reference_gestures() -> tuple[Entry, ...]:
    """Those that the reference utterances name."""
    return tuple(read_gesticon(Source(read_data("gesticon.xml"), "gesticon.xml")))


def needs(block: Block) -> set[str]:
    """The capabilities that a plugin needs for the block."""
    return {behavior.kind for behavior in block.behaviors} | ({CONSTRAINTS} if block.constraints else set())
