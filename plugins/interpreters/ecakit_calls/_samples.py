"""Calls for the conformance suite, by the name of the reference utterance that each means."""

SAMPLES = {
    "speech": 'Say("Hello, and welcome to the museum.")',
    "speech-symbols": "- say(“Tea & crêpes cost 4 € at the café.”)",
    "speech-delayed": 'Say("Sorry to keep you.", delay=0.73)',
    "wait": "Wait(1.5)",
    "gesture": 'Gesture("lift")',
    "gesture-both": 'Gesture("lift", "both", delay=0.3)',
    "head-shake": 'Gesture("ShakeHead", delay=0.4, duration=1.4)',
    "pointing-left": 'PointAt("lamp", hand="left", delay=0.3)',
    "gaze-shift": 'LookAt("box", delay=0.4, duration=0.8)',
    "face-lexeme-left": 'ShowEmotion("raise_left_mouth_corner", 1, delay=0.3, duration=1.5)',
    "walk-to-object": 'WalkTo("door")',
    "turn": 'TurnTo("door")',
    "sit": 'Sit("chair")',
    "grasp": 'Take("cup")',
    "object-move": 'Move("ball", "-0.6 1 2", duration=1, delay=0.3)',
    "object-hide": 'Hide("ball", delay=0.4)',
    "two-lines": 'Say("Come <emphasis>in</emphasis>.") & Gesture("beckon") & ShowEmotion("Smile")\nSay("Sit down.")',
    "error-unclosed-line-2": 'Say("One.")\nSay("Two.)\nSay("Three.")',
    "error-unknown-call-line-2": 'Say("One.")\nGestur("wave")',
}
