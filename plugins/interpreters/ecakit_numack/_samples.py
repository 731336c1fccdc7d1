"""NUMACK's utterances for the conformance suite, by the name of the reference utterance that each means."""


def _utterance(content: str) -> str:
    return f"<UTTERANCE>\n<CHUNK><TREE-SPEC>\n{content}\n</TREE-SPEC></CHUNK>\n</UTTERANCE>"


SAMPLES = {
    "speech": _utterance("Hello, and welcome to the museum."),
    "gesture-on-word": _utterance('The tide comes <GESTURE NAME="lift"/>up to here.'),
    "gesture-form": _utterance("""<GESTURE><parallel>
  <static slot="HandShape" value="BSfist"/>
  <static slot="HandLocation" value="LocChest LocCenterRight LocNorm"/>
</parallel></GESTURE>"""),
    "head-on-word": _utterance("That is the one, <HEADNOD>yes</HEADNOD> indeed."),
    "face-on-word": _utterance("And it was <EYEBROWS/>free of charge."),
    "every-tag": _utterance("""<GAZE DIRECTION="AWAY_FROM_HEARER">
<POSTURESHIFT BODYPART="LOWER">Well,</POSTURESHIFT></GAZE>
<INTONATION_BREAK DURATION="0.2"/> <GAZE DIRECTION="TOWARDS_HEARER"><INTONATION_TONE ENDTONE="H-H%">do you see
<SYNC>the <INTONATION_ACCENT ACCENT="H*">round tower</INTONATION_ACCENT><GESTURE_BOTH NAME="cylinder"/></SYNC>
</INTONATION_TONE></GAZE>"""),
    "error-direction-line-3": _utterance('<GAZE DIRECTION="SIDEWAYS">Look.</GAZE>'),
}
