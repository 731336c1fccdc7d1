"""Telling emoji from writing."""

import re

# The musical signs at U+2669 to U+266F are read out, as in a note's name.
_PICTURE = (
    "[\U0001f000-\U0001faff\u2600-\u2668\u2670-\u27bf\u2b05-\u2b07\u2b1b\u2b1c\u2b50\u2b55\u231a\u231b\u23e9-\u23fa]"
)
_SKIN = "\U0001f3fb-\U0001f3ff"
_TRIM = f"[\ufe0e\ufe0f{_SKIN}\U000e0020-\U000e007f]*"
_ONE = f"(?:{_PICTURE}|[^\\w\\s#*](?=\ufe0f)){_TRIM}"

EMOJI = rf"{_ONE}(?:\u200d{_ONE})*|(?<!\S)(?:[:;]-?[()DP]|<3)(?![^\s.,!?])"
"""A pattern for one emoji with all its parts, or one emoticon."""

INVISIBLE = re.compile("[\ufe0e\ufe0f\u20e3\u200b\ufeff]")
"""What is left of an emoji that is made of a digit, and other signs of no width that a voice might name."""

_VARIANT = re.compile(f"[\ufe0e\ufe0f{_SKIN}-]|\u200d[\u2640\u2642]")


def plain_emoji(emoji: str) -> str:
    """Without skin tone, gender, or an emoticon's nose."""
    return _VARIANT.sub("", emoji)
