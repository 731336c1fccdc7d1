"""libxml2's complaints, reworded for people who write scripts."""

import re

from lxml import etree

from ecakit_core.errors import InputError, Location

WRAPPER = "ecakit-document"

_AMPERSAND = 'an "&" cannot stand alone in XML; write "&amp;"'
_ENTITY = r'the entity "&\1;" is not expanded; write the text that it stands for, or "&amp;" for an "&" itself'
_LESS_THAN = 'a "<" starts no tag here; write "&lt;" if it is text'
_BROKEN_TAG = 'a tag is not written correctly; look for a missing ">", quotation mark or space'
# Each is a pattern for libxml2's message, and a template that may use the pattern's groups.
_CAUSES = (
    (rf"mismatch: {WRAPPER} line \d+ and (\S+)", r"</\1> closes nothing; remove it, or add <\1> before it"),
    (rf"mismatch: (\S+) line (\d+) and {WRAPPER}", r"<\1> from line \2 is never closed; add </\1>"),
    (
        r"mismatch: (\S+) line (\d+) and (\S+)",
        r'</\3> comes while <\1> from line \2 is still open; close that with </\1>, or end its tag with "/>"',
    ),
    (r"Entity '(.+)' not defined", _ENTITY),
    (r"EntityRef", _AMPERSAND),
    (r"CharRef", 'a character reference such as "&#233;" is not valid; write the character itself'),
    (r"StartTag: invalid element name", _LESS_THAN),
    (r"AttValue: \" or ' expected", 'a value needs straight quotation marks around it, as in id="g1"'),
    (r"Unescaped '<'|AttValue: ' expected", 'a value lacks its closing quotation mark, or has a "<" (write "&lt;")'),
    (r"Attribute (\S+) redefined", r'the attribute "\1" is given twice; remove one'),
    (r"mandates value for attribute (\S+)", r'the attribute "\1" has no value; write \1="..."'),
    (r"Namespace prefix (\S+) .*not defined", r'the prefix "\1:" is not declared; add xmlns:\1="..." to the first tag'),
    (r"^xmlns", "an xmlns value must be a namespace's name, with no spaces; copy it again or remove it"),
    (r"ParsePI", 'a "<?" starts no instruction here; write "&lt;?" if it is text, or end it with "?>"'),
    (r"Double hyphen|must not contain '--'", 'a comment cannot have "--" inside it'),
    (r"Comment not terminated", 'a comment is never closed; end it with "-->"'),
    (r"CData section not finished", 'a CDATA section is never closed; end it with "]]>"'),
    (r"attributes construct|attribute name|end of Start Tag|expected '>'", _BROKEN_TAG),
)


def explain(error: etree.XMLSyntaxError, text: str, file: str) -> InputError:
    """The error for the first fault in `text`, which was parsed inside the wrapper element."""
    message = re.sub(r", line \d+, column \d+$", "", error.msg).strip()
    line = min(error.lineno or 0, text.rstrip().count("\n") + 1)
    if text.split("\n")[line - 1].startswith("<<<<<<< "):
        cause = "version control left a conflict here; keep one side, and remove the lines that mark it"
        return InputError(cause, Location(file, line))
    for pattern, template in _CAUSES:
        if found := re.search(pattern, message):
            return InputError(found.expand(template), Location(file, line))
    return InputError(f"this is not well-formed XML: {message}", Location(file, line))
