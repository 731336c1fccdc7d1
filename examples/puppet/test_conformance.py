from ecakit_conformance import pytest_checks

test_conformance = pytest_checks("compiler", "puppet")
