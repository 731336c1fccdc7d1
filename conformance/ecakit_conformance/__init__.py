"""The conformance suite: checks that a plugin of any kind keeps its contract.

report = run_checks("translator", "mine")             # anywhere
test_mine = pytest_checks("translator", "mine")       # in a test module: one test for each check
"""

from ecakit_conformance._pytest import pytest_checks
from ecakit_conformance._references import reference_utterances
from ecakit_conformance._report import Report, Result
from ecakit_conformance._runner import check_names, run_checks

__all__ = ["Report", "Result", "check_names", "pytest_checks", "reference_utterances", "run_checks"]
