"""FML-APML and APML for the conformance suite, by the name of the reference utterance that each means."""


def _document(bml: str, fml: str = "") -> str:
    return f"<fml-apml>\n<bml>{bml}</bml>\n<fml>{fml}</fml>\n</fml-apml>\n"


_GREETING = '<speech id="s1"><tm id="tm1"/>Hello, <tm id="tm2"/>and welcome.<tm id="tm3"/></speech>'

SAMPLES = {
    "speech": _document('<speech id="s1" voice="marytts">Hello, and welcome to the museum.</speech>'),
    "speech-marks": _document('<speech id="s1"><tm id="a"/>First left,<tm id="b"/>then right.<tm id="c"/></speech>'),
    "head-nod": _document('<head id="h" lexeme="NOD" stroke="1"/>'),
    "gesture-left": _document('<gesture id="g" lexeme="push_Ges_L" stroke="1.4"/>'),
    "intentions": _document(_GREETING, '<performative id="p" type="greet" start="s1:tm1" end="s1:tm3"/>'),
    "apml": '<apml><performative type="greet"><rheme affect="joy">Good morning.</rheme></performative></apml>',
    "error-unknown-intention-line-3": _document(_GREETING, '<xylophone id="x" type="qqq" start="s1:tm1"/>'),
    "error-unclosed-line-2": _document("<speech>Hello."),
}
