"""A report as one HTML page."""

from base64 import b64encode
from collections import Counter
from html import escape

from ecakit_conformance._references import read_data
from ecakit_conformance._report import STATUSES, Comparison, Report, Result


def page(report: Report) -> str:
    style = read_data("report.css")
    title = escape(f"The {report.kind} “{report.name}” {'conforms' if report.passed else 'does not conform'}")
    counts = Counter(check.status for check in report.checks)
    tally = "".join(f'<span class="badge {each}">{counts[each]} {each}</span>' for each in STATUSES if counts[each])
    declared = " ".join(f"<code>{escape(name)}</code>" for name in report.capabilities) or "nothing"
    sections = "\n".join(
        f"<h2>{status.capitalize()}</h2>\n" + "\n".join(_check(each) for each in report.checks if each.status == status)
        for status in ("failed", "passed", "skipped")
        if any(each.status == status for each in report.checks)
    )
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<header>
<p class="quiet">ecakit conformance</p>
<h1>{title}</h1>
<p>{tally}</p>
<p class="quiet">It declares {declared}</p>
</header>
<main>
{sections}
</main>
</body>
</html>
"""


def _check(check: Result) -> str:
    return (
        f'<section class="{check.status}" id="{escape(check.name)}"><h3>{escape(check.name)}</h3>'
        f"<p>{escape(check.message)}</p>{''.join(map(_figure, check._comparisons))}</section>"
    )


def _figure(comparison: Comparison) -> str:
    panels = {"Expected": comparison.expected, "Actual": comparison.actual, "Difference": comparison.difference}
    images = "".join(
        f'<div><span>{label}</span><img alt="{label}" src="data:image/png;base64,{b64encode(png).decode()}"></div>'
        for label, png in panels.items()
    )
    key = '<i class="missing"></i>only expected <i class="extra"></i>only actual'
    return f"<figure>{images}<figcaption>{escape(comparison.caption)}<span>{key}</span></figcaption></figure>"
