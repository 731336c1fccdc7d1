"""APML, whose tags wrap the words, as a speech with markers and the intentions that refer to them."""

from dataclasses import replace
from itertools import count

from lxml import etree

from ecakit_core.xmlreader import Element, locate
from ecakit_dialect import rename, take, unwrap
from ecakit_fml._intentions import Intention, read_intention, share
from ecakit_names import attributes, name_of

# Attributes that are intentions of their own, with the element that each has in FML.
_MEANINGS = {
    "affect": "emotion",
    "belief-relation": "belief-relation",
    "certainty": "certainty",
    "deictic": "deictic",
    "adjectival": "adjectival",
}
_SILENCES = ("boundary", "pause")


def read_apml(root: Element, file: str) -> list[Intention]:
    """Makes the root a `bml` element with one speech."""
    intentions, numbers = [], count(1)
    for element in [each for each in root.iterdescendants() if name_of(each) not in _SILENCES]:
        given, number = attributes(element), next(numbers)
        start, end = f"from{number}", f"to{number}"
        whole = replace(read_intention(element, file), start=f"s1:{start}", end=f"s1:{end}")
        # These say how the sentence is built, and not what the body is to do.
        structural = name_of(element) in ("theme", "rheme", "emphasis")
        intentions.append(replace(whole, id=f"{whole.id}{number}", implied=structural, intensity=1.0))
        for key, meaning in _MEANINGS.items():
            if given.get(key):
                intensity = share(given.get("intensity"), 1) if key == "affect" else 1.0
                types, place = (given[key].lower(),), locate(element, file)
                intentions.append(
                    Intention(f"{meaning}{number}", meaning, types, whole.start, whole.end, place, intensity=intensity)
                )
        first = element.makeelement("tm", id=start)
        first.tail, element.text = element.text, None
        element.insert(0, first)
        etree.SubElement(element, "tm", id=end)
        if name_of(element) == "emphasis":
            accent = {"start": whole.start, "end": whole.end, "type": given.get("x-pitchaccent", "Hstar")}
            etree.SubElement(root, "pitchaccent", accent)
        unwrap(element)
    speech = root.makeelement("speech", id="s1")
    speech.text, root.text = root.text, None
    speech.extend(list(root))
    if language := take(root, "lang"):
        speech.set("language", language)
    root.attrib.clear()
    root.append(speech)
    rename(root, "bml")
    return intentions
