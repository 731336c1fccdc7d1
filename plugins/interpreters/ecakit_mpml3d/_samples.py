"""MPML3D for the conformance suite, by the name of the reference utterance that each means."""


def _action(kind: str, **properties: object) -> str:
    inside = "".join(f'<Property name="{name}">{value}</Property>' for name, value in properties.items())
    return f'<Action class="{kind}">{inside}</Action>'


def _task(*steps: str) -> str:
    return "\n".join(("<Task><Sequential>", *steps, "</Sequential></Task>"))


SAMPLES = {
    "speech": _task(_action("speak", text="Hello, and welcome to the museum.")),
    "wait": _task(_action("wait", duration=1.5)),
    "gesture": f"<Parallel>{_action('gesture', type='Lift')}</Parallel>",
    "head-shake": _task(_action("gesture", type="ShakeHead", delay=0.4, duration=1.4)),
    "pointing-left": _task(_action("point", target="lamp", hand="left", delay=0.3)),
    "gaze-shift": _task(_action("focus", target="box", delay=0.4, duration=0.8)),
    "face-lexeme-left": _task(_action("emotion", type="raise_left_mouth_corner", intensity=1, delay=0.3, duration=1.5)),
    "walk-to-object": _task(_action("walk", target="door")),
    "sit": _task(_action("sit", target="chair")),
    "grasp": _task(_action("take", target="cup")),
    "object-show": _task(_action("show", target="key", delay=0.4)),
    "before": _task(_action("wait", duration=0.6), _action("speak", text="After you.")),
    "error-unknown-class-line-3": _task(_action("speak", text="Watch."), _action("juggle")),
}
