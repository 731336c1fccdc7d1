"""Plain text for the conformance suite, by the name of the reference utterance that each means."""

SAMPLES = {
    "speech": "Hello, and welcome to the museum.",
    "speech-question": "  Would you like a map\nof the upper floor?\n",
    "speech-symbols": "Tea & crêpes cost 4 € at the café.",
    "error-empty": "\n\n",
}
