"""A realizer that a test directs from moment to moment."""

from functools import cache

import ecakit
from ecakit_core.feedback import BlockProgress, BlockStatus, Prediction, WordProgress
from ecakit_core.xmltext import ASAP, ECAKIT
from performing import SCENE, Take

LONG = '<speech id="s">First we walk, then we <sync id="w"/>climb the big hill, and <sync id="x"/>rest.</speech>'
SHORT = '<speech id="s"><text>Mind the <sync id="w"/>map.</text></speech>'
NOD = '<head id="h" lexeme="NOD"/>'


def block(name, body, attributes=""):
    return f'<bml id="{name}" xmlns:bmla="{ASAP}" xmlns:ecakit="{ECAKIT}" {attributes}>{body}</bml>'


@cache
def _realizer():
    return ecakit.Realizer(tts="espeak", seed=1, scene=SCENE, idle="none")


class Scene:
    """Has the realizer's methods. To save time all share one realizer, so times count from `self.zero`."""

    def __init__(self, *scripts, fps=20):
        self._realizer, self._fps = _realizer(), fps
        self._realizer.interrupt()
        self._realizer.hold()
        self._realizer.step(3)
        self.zero = self._realizer.time
        for script in scripts:
            self.submit(script)
        self.steps = [self.step(0)]

    def __getattr__(self, name):
        return getattr(self._realizer, name)

    def play(self, seconds=None):
        """For so long, or until nothing plays."""
        self.steps += [self.step(1 / self._fps) for _ in range(round((seconds or 0) * self._fps) or 1)]
        while seconds is None and self.busy:
            self.steps.append(self.step(1 / self._fps))
        return self

    @property
    def take(self):
        return Take(self.steps, self.stage.characters[0].skeleton)

    def told(self, kind, name=None):
        messages = (message for step in self.steps for message in step.feedback if isinstance(message, kind))
        return [message for message in messages if name is None or message.block == name]

    def syncs(self, point):
        name, behavior = point.split(":")
        return {sync: time - self.zero for sync, time in self.take.syncs(behavior, name).items()}

    def span(self, name):
        start, end = self.told(BlockProgress, name)
        assert (start.sync, end.sync) == ("start", "end")
        return start.global_time - self.zero, end.global_time - self.zero

    def status(self, name):
        return [each.status for each in self.told(BlockStatus | BlockProgress, name) if each.status]

    def words(self, name):
        return " ".join(word.text for word in self.told(WordProgress, name))

    def predicted(self, name):
        """The span in the last prediction."""
        last = self.told(Prediction, name)[-1]
        return last.global_start - self.zero, last.global_end - self.zero

    def cues(self):
        return [(step.time - self.zero, cue) for step in self.steps for cue in step.frames[0].audio]
