"""The checks as tests in a plugin author's own pytest."""

from collections.abc import Callable, Mapping

from ecakit_conformance._runner import KNOWN, TIME_LIMIT, Examination, check_names


def pytest_checks(
    kind: str, name: str, *, known_failures: Mapping[str, str] | None = None, time_limit: float = TIME_LIMIT
) -> Callable[[str], None]:
    """A test function with one case for each check. Give it a name that starts with `test_`.

    `known_failures` gives the reason why each of some checks fails, and pytest reports those as xfailed.
    """
    import pytest  # Only a test module calls this, so ecakit need not depend on pytest.

    names = check_names(kind)
    examination: Examination | None = None

    def test(check: str) -> None:
        nonlocal examination
        examination = examination or Examination(kind, name, known_failures or {}, time_limit)
        result = examination.run(check)
        if check == names[-1]:
            examination.close()
            examination = None
        if result.status == "failed":
            pytest.fail(result.message, pytrace=False)
        if result.status == "skipped":
            (pytest.xfail if result.message.startswith(KNOWN) else pytest.skip)(result.message)

    cases: Callable[[str], None] = pytest.mark.parametrize("check", names)(test)
    return cases
