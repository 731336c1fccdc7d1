"""SmartBody's BML for the conformance suite, by the name of the reference utterance that each means."""

_BLOCKS = {
    "speech": '<speech type="text/plain">Hello, and welcome\n  to the museum.</speech>',
    "speech-marks": """<speech type="application/ssml+xml" ref="">
<mark name="a"/>First left,<mark name="b"/> then right. <mark name="c"/></speech>""",
    "head-nod": '<head type="nod" repeats="0.5" stroke="bml:start+1"/>',
    "head-before-word": """<speech id="sp1" type="text/plain">I think you are quite <tm id="m"/>right.</speech>
<head type="NOD" stroke="sp1:m-0.25"/>""",
    "gesture-left": '<gesture lexeme="PUSH" mode="LEFT_HAND" stroke="1.4"/>',
    "gesture-on-word": """<speech id="sp1">The tide comes <mark name="m"/>up to here.</speech>
<sbm:animation name="lift" stroke_start="sp1:m"/>""",
    "gaze-and-pointing": """<gesture id="show" lexeme="DEICTIC" target="lamp" stroke="1.5"/>
<gaze target="lamp:base" sbm:handle="look" ready="show:stroke-0.3" relax="show:relax"/>""",
    "gaze-shift": '<gaze target="box" start="0.4" ready="1.2"/>',
    "face-facs": '<face type="facs" au="12" side="right" amount="0.9" start="0.4" ready="0.8" end="1.9"/>',
    "walk-to-object": '<locomotion target="door"/>',
    "run": '<locomotion target="-0.5 5" manner="run"/>',
    "grasp-left": '<sbm:reach sbm:action="pick-up" sbm:reach-type="left" target="cup" stroke="1.6"/>',
    "put": """<sbm:reach id="up" sbm:action="pick-up" target="cup"/>
<sbm:reach sbm:action="put-down" target="tray" start="up:end"/>""",
    "emit": '<emit stroke="0.7"><Lamp xmlns="urn:example" level="1">on &amp; up</Lamp></emit>',
    "error-unclosed-line-3": "<speech>Hello.",
    "error-unknown-mark-line-3": '<speech id="sp1">Hello.</speech>\n<head type="NOD" stroke="sp1:T7"/>',
}

SAMPLES = {name: f"<act><bml>\n{content}\n</bml></act>\n" for name, content in _BLOCKS.items()}
SAMPLES["request"] = 'vrSpeak ada user hello1 <?xml version="1.0"?><act><bml><head type="shake"/></bml></act>'
SAMPLES["error-no-request-line-1"] = "vrAgentBML ada hello1 start"
