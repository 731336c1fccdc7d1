"""`ecakit doctor`."""

import typer

from ecakit._cli.columns import aligned


def doctor() -> None:
    """Try each part on this machine, and say what is missing.

    The exit status is 1 if scripts cannot be performed at all. A missing optional part is only noted.
    """
    from ecakit._diagnosis import diagnose

    findings = diagnose()
    print(aligned([(finding.state, finding.subject, finding.detail) for finding in findings]))
    if any(finding.state == "FAILED" for finding in findings):
        raise typer.Exit(1)
