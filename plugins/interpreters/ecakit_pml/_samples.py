"""PML for the conformance suite, by the name of the reference utterance that each means."""


def _actions(actions: str, schedule: str = '<action refId="a" begin="0" dur="0"/>') -> str:
    return f'<actions>\n<character refId="guide">{actions}</character>\n<schedule>{schedule}</schedule></actions>'


def _animate(pose: str, begin: int = 0, dur: int = 0) -> str:
    return _actions(f'<animate id="a">{pose}</animate>', f'<action refId="a" begin="{begin}" dur="{dur}"/>')


SAMPLES = {
    "speech": _actions('<speak id="a"><text>Hello, and welcome to the museum.</text></speak>'),
    "speech-delayed": _actions(
        '<speak id="a"><text>Sorry to keep you.</text></speak>', '<action refId="a" begin="730"/>'
    ),
    "gesture": _animate('<multiPoses refId="lift"/>'),
    "head-shake": '<definitions><character id="guide"><multiPoses id="m7" src="ShakeHead.wrl" dur="1400"/></character>'
    + "</definitions>\n"
    + _animate('<multiPoses refId="m7"/>', 400),
    "pointing-left": _animate('<implicitPose refId="pointAt" target="lamp" hand="left"/>', 300),
    "gaze-shift": _animate('<implicitPose refId="lookAt" target="box"/>', 400, 800),
    "face-lexeme-left": _animate('<singlePose refId="raise_left_mouth_corner" intensity="1"/>', 300, 1500),
    "walk-to-object": _animate('<implicitPose refId="walk" target="door"/>'),
    "grasp": _animate('<implicitPose refId="grasp" target="cup"/>'),
    "object-hide": '<actions><object refId="ball"><hide id="a"/></object>\n'
    + '<schedule><action refId="a" begin="400"/></schedule></actions>',
    "blushing-in-turn": _actions(
        '<speak id="a"><text>Oh.</text></speak><complexion id="b" refId="blush"/>',
        '<seq><action refId="a"/><action refId="b" begin="200" dur="2000"/></seq>',
    ),
    "error-unknown-action-line-3": _actions('<speak id="a"><text>Oh.</text></speak>', '<action refId="z"/>'),
}
