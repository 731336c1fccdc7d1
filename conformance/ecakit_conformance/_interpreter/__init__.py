"""The checks for an interpreter."""

from ecakit_conformance._check import Check
from ecakit_conformance._interpreter import scripts
from ecakit_conformance._interpreter.subject import InterpreterSubject
from ecakit_conformance._references import BEHAVIORS, CONSTRAINTS, CONTROLS
from ecakit_conformance._suites import Suite

SUITE = Suite(
    InterpreterSubject,
    (
        Check("samples", scripts.samples),
        Check("blocks", scripts.blocks),
        Check("round-trip", scripts.round_trip),
        Check("detection", scripts.detection),
        Check("errors", scripts.errors),
        Check("odd-input", scripts.odd_input),
        Check("repeatability", scripts.repeatability),
        Check("context", scripts.context),
        *(Check(f"meaning-{each}", scripts.meaning_of(each), (each,)) for each in (*BEHAVIORS, *CONTROLS, CONSTRAINTS)),
    ),
    (*BEHAVIORS, *CONTROLS, CONSTRAINTS),
)
