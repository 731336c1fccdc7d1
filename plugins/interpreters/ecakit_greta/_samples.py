"""Greta's BML for the conformance suite, by the name of the reference utterance that each means."""

_BLOCKS = {
    "speech": '<speech id="s1" voice="marytts" type="SAPI4" text="">Hello, and welcome to the museum.</speech>',
    "speech-marks": '<speech id="s1"><tm id="a"/>First left,<tm id="b"/>then right.<tm id="c"/></speech>',
    "head-nod": """<head id="h" lexeme="NOD" stroke="1">
  <description priority="1" type="gretabml"><reference>Nod_Middle</reference></description>
</head>""",
    "gesture-left": '<gesture id="g" lexeme="push_Ges_L" stroke="1.4"/>',
    "gaze-and-pointing": """<pointing id="show" target="lamp" stroke="1.5"/>
<gaze id="look" target="lamp" ready="show:stroke-0.3" relax="show:relax"/>""",
    "gaze-shift": '<gazeShift id="look" target="box" start="0.4" end="1.2"/>',
    "face-lexeme-left": '<faceLexeme id="f" lexeme="RAISE_LEFT_MOUTH_CORNER" start="0.3" end="1.8"/>',
    "poses": """<head id="p" lexeme="Down_Aside_Left" start="-0.5" end="1.5"/>
<torso id="p" lexeme="BodyLean" start="0" end="2"/><shoulder id="up" lexeme="up" start="1" end="2.5"/>""",
    "error-unclosed-line-3": "<speech>Hello.",
    "error-unknown-pose-line-2": '<torso id="t" lexeme="Cartwheel"/>',
}

SAMPLES = {
    name: f'<bml xmlns="http://www.mindmakers.org/projects/BML" composition="blend">\n{content}\n</bml>\n'
    for name, content in _BLOCKS.items()
}
