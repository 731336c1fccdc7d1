"""How English speakers say figures that eSpeak reads another way."""

import re

_MONEY = re.compile(r"([$£€])(\d{1,3}(?:,\d{3})+|\d+)(?:\.(\d\d))?")
_UNITS = {"$": ("dollar", "cent", "cents"), "£": ("pound", "penny", "pence"), "€": ("euro", "cent", "cents")}
_YEAR = re.compile(r"(1[1-9]|20)(\d\d)")
_DIGITS = re.compile(r"\d{3,12}")


def other_readings(word: str) -> list[str]:
    """Texts for eSpeak, the likeliest first: `$2.50` is "2 dollars and 50 cents", and `1999` is "19 99"."""
    readings = []
    if money := _MONEY.fullmatch(word):
        unit, one, several = _UNITS[money[1]]
        whole, cents = f"{money[2]} {unit}{'' if money[2] == '1' else 's'}", int(money[3] or 0)
        small = f"{cents} {one if cents == 1 else several}"
        if not cents:
            return [whole]
        return [f"{whole} and {small}", f"{whole} {small}", f"{whole} {cents}", f"{money[2]} {cents}", small]
    if year := _YEAR.fullmatch(word):
        rest = "hundred" if year[2] == "00" else f"oh {year[2][1]}" if year[2][0] == "0" else year[2]
        readings.append(f"{year[1]} {rest}")
    if _DIGITS.fullmatch(word):
        readings.append(" ".join(word))
    return readings
