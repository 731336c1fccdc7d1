"""A gesticon's entries as text."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence

from ecakit._catalog import by_category
from ecakit_core.clip import PARTS, Excerpt
from ecakit_core.gesticon import Entry, Parameter

# Characters. Longer lines are hard to read, and a narrower terminal is better off wrapping them itself.
_WIDEST, _NARROWEST = 120, 60
# Characters. One long name must not push every meaning aside.
_NAME_WIDTH = 20


def as_text(entries: Sequence[Entry], *, detailed: bool) -> str:
    """A list by category. If `detailed`, the first is described in full above the others."""
    if not detailed:
        return "\n\n".join(_categories(entries))
    first, *others = entries
    return "\n\n".join([_detail(first), *(["Other matches:", *_categories(others)] if others else [])])


def _categories(entries: Sequence[Entry]) -> Iterator[str]:
    width = min(max(len(entry.name) for entry in entries), _NAME_WIDTH)
    for category, group in by_category(entries).items():
        lines = [f"{category.upper()} ({len(group)})"]
        for entry in group:
            lines.append(_hanging(entry.name, entry.meaning, width))
            facts = {
                "aliases": (*entry.aliases, *entry.left, *entry.right),
                "functions": entry.functions,
                "parameters": [parameter.name for parameter in entry.parameters],
            }
            if line := "; ".join(f"{title}: {', '.join(names)}" for title, names in facts.items() if names):
                lines.append(_hanging("", line, width + 2))
        yield "\n".join(lines)


def _detail(entry: Entry) -> str:
    defaults = "".join(f'<param name="{each.name}" value="{each.default}"/>' for each in entry.parameters[:1])
    rows = [
        ("category", entry.category),
        ("aliases", ", ".join(entry.aliases)),
        ("left hand", ", ".join(entry.left)),
        ("right hand", ", ".join(entry.right)),
        ("functions", ", ".join(entry.functions)),
        *(("parameter", _parameter(each)) for each in entry.parameters),
        ("clip", _clip(entry.form) if isinstance(entry.form, Excerpt) else ""),
        ("mode", "BOTH_HANDS, unless the script names one" if entry.both else ""),
    ]
    # These two are for copying, so they are not wrapped.
    use = f'<gesture id="g1" lexeme="{entry.name}"' + (f">{defaults}</gesture>" if defaults else "/>")
    place = entry.location.file + (f":{entry.location.line}" if entry.location.line else "")
    whole = [f"  {'in BML':10}  {use}", f"  {'defined at':10}  {place}"]
    heading = f"{entry.name}: {entry.meaning}" if entry.meaning else entry.name
    return "\n".join([heading, *(_hanging(title, text, 10) for title, text in rows if text), *whole])


def _clip(excerpt: Excerpt) -> str:
    facts = (
        excerpt.file.name,
        excerpt.take not in (None, excerpt.file.stem) and f"take {excerpt.take}",
        excerpt.start and f"from {excerpt.start:g} s",
        excerpt.end and f"to {excerpt.end:g} s",
        excerpt.parts != PARTS["WHOLEBODY"] and " ".join(sorted(excerpt.parts)),
        excerpt.mirror and "mirrored",
        excerpt.loop and "loops",
    )
    return ", ".join(str(fact) for fact in facts if fact)


def _parameter(parameter: Parameter) -> str:
    choices = ", ".join(f"{word} ({value})" for word, value in parameter.choices)
    parts = (f"{parameter.name}:", parameter.meaning, choices and f"Choices: {choices}.")
    return " ".join([*filter(None, parts), f"Default: {parameter.default}."])


def _hanging(title: str, text: str, width: int) -> str:
    columns = min(max(shutil.get_terminal_size((_WIDEST, 0)).columns, _NARROWEST), _WIDEST)
    lines = textwrap.wrap(text, columns - width - 4, break_long_words=False, break_on_hyphens=False)
    return (f"  {title:{width}}  " + f"\n{'':{width + 4}}".join(lines)).rstrip()
