"""Plain text for the conformance suite, by the name of the reference utterance that each means."""

SAMPLES = {
    "speech": "Hello, and welcome to the museum.",
    "speech-question": "  Would you like a map\nof the upper floor?\n",
    "speech-symbols": "Tea & crêpes cost 4 € at the café.",
    "wait": "[pause 1.5]",
    "head-on-word": "That is the one, [nod] yes indeed.",
    "gesture": "[lift]",
    "gesture-on-first-word": "[push] Stop right there.",
    "pointing-on-word": "Please put it in [point box] that box.",
    "face-on-word": "And it was [raise brows] free of charge.",
    "walk-to-object": "[walk door]",
    "sit": "[sit chair]",
    "grasp": "[picks up the cup]",
    "markdown": (
        "# The upper floor\n\n*smiles* It is **not** far 🙂 [pause] Take the stairs on your left, and you will see:\n"
        "- a [lamp](https://example.org/lamp) from the first lighthouse\n- the keeper's box, which nobody has opened\n"
        "\nWould you like to [look away] see them first, or shall we begin down here with the boats?"
    ),
    "answer": '{"parts": [{"text": "Here it is.", "gesture": "point", "target": "box", "face": "smile"}]}',
    "error-empty": "\n\n",
    "error-line-2": "Hello.\n[face smirky] Goodbye.",
}
