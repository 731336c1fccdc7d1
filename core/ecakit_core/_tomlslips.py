"""TOML as word processors, web pages and language models leave it, put right without moving a line."""

import re
from dataclasses import replace

from ecakit_core.source import Source

_WHOLE_VALUE = re.compile(r"^([^\S\n]*+[\w-]++\s*+=\s*+)[“”„‘’](.*)[“”‘’]([^\S\n]*+(?:#.*)?)$", re.MULTILINE)
_PIECE = re.compile(
    r'''(?P<kept>""".*?"""|\'\'\'.*?\'\'\'|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|\#[^\n]*+)
      | [“”„](?P<double>[^“”"\n]*+)[“”"] | [‘’](?P<single>[^‘’'\n]*+)[‘’]
      | (?P<space>[^\S\ \t\r\n]|&nbsp;) | (?P<truth>(?<=[=\s])(?i:true|false)\b)''',
    re.DOTALL | re.VERBOSE,
)


def mended(source: Source) -> Source:
    """For a file that is not valid as it is: no Markdown fence, curly quotes, special spaces or `True`."""
    text = source.text if re.search(r"\"\"\"|'''", source.text.partition("```")[0]) else source.unfenced().text
    text = _WHOLE_VALUE.sub(lambda found: f"{found[1]}'''{found[2]}'''{found[3]}", text)
    return replace(source, text=_PIECE.sub(_piece, text))


def _piece(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "double" | "single" as kind:
            return '"' + found[kind].replace("\\", "\\\\").replace('"', '\\"') + '"'
        case "space":
            return " "
        case "truth":
            return found[0].lower()
    return found[0]
