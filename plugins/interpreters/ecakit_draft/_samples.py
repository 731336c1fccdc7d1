"""Drafts of BML for the conformance suite, by the name of the reference utterance that each means."""

_BLOCKS = {
    "speech": '<speech type="text/plain">Hello, and welcome\n  to the museum.</speech>',
    "speech-marks": '<speech><tm id="a"/>First left,<tm id="b"/> then right. <tm id="c"/></speech>',
    "head-nod": '<head action="ROTATION" rotation="NOD" stroke="1"/>',
    "head-before-word": """<speech id="s1" type="application/ssml+xml">
<text>I think you are quite <mark name="m">right.</text></speech><head type="NOD" stroke="s1:m-0.25"/>""",
    "gesture-left": '<gesture type="LEXICALIZED" lexeme="PUSH" hand="LEFT" stroke="1.4"/>',
    "gesture-on-word": """<speech id="s"><text>The tide comes <sync id="m" time="1"/>up to here.</text></speech>
<gesture type="lexicalized" lexeme="lift" stroke_start="s:m"/>""",
    "gaze-and-pointing": """<gesture id="show" type="POINT" target="lamp" stroke="1.5"/>
<gaze type="AT" target="lamp" stroke="show:stroke-0.3" stroke_end="show:relax"/>""",
    "face-facs": '<face type="FACS" au="12" side="RIGHT" amount="0.9" start="0.4" stroke="0.8" end="1.9"/>',
    "emit-on-word": '<speech id="s1">Lights <tm id="m"/>on.</speech><emit start="s1:m">lights</emit>',
    "after": '<speech id="s1">Good night.</speech><head type="NOD" start="after(s1:end+0.2)"/>',
    "error-unclosed-line-3": '<speech type="text/plain">Hello.',
    "error-unknown-mark-line-3": '<speech id="s1" type="text/plain">Hello.</speech>\n<head type="NOD" stroke="s1:m"/>',
}

SAMPLES = {name: f"<bml>\n{content}\n</bml>\n" for name, content in _BLOCKS.items()}
