"""A conversation that never repeats itself: two characters talk, interrupt, walk and handle a cup."""

from collections import Counter
from collections.abc import Iterator
from random import Random

import ecakit
from ecakit_core.feedback import WarningFeedback

SCENE = """
[characters.ada]
position = [-0.7, 0, 0]
facing = 35

[characters.ben]
position = [0.7, 0, 0]
facing = -35

[objects.cup]
shape = "cylinder"
size = [0.07, 0.11, 0.07]
position = [-1.2, 1.05, 0.6]

[objects.ball]
shape = "sphere"
position = [0, 1.2, 1.6]
"""
_HOMES = {"ada": (-0.7, 35), "ben": (0.7, -35)}
_WORDS = """hello there the box you are looking for is over on left right we found a small map behind old mill please
bring both of them back before five my brother will show how it works when visitors come in with their children and
ask about every room that was built from stone near this bridge so maybe just wait here yes no never big I think"""
_GESTURES = "beat chop wave shrug thumbs_up stop welcome big small circle offer contrast together reject me you"
_FACES = ("RAISE_BROWS", "RAISE_MOUTH_CORNERS", "LOWER_BROWS")


class Conversation:
    """`turns` counts each kind of turn, and `warnings` each type of warning."""

    def __init__(self, realizer: ecakit.Realizer) -> None:
        self.realizer, self.chance = realizer, Random(0)
        self.turns, self.warnings = Counter[str](), Counter[str]()

    def frames(self, seconds: float, fps: float, seed: int) -> Iterator[None]:
        """Whole rounds for at least this long, pausing after each step. The same seed brings the same requests."""
        self.chance.seed(seed)
        end = self.realizer.time + seconds
        while self.realizer.time < end:
            for wait in self.round():
                until = self.realizer.time + (wait or 0)
                while self.realizer.time < until or (wait is None and self.realizer.busy):
                    feedback = self.realizer.step(1 / fps).feedback
                    self.warnings.update(each.type for each in feedback if isinstance(each, WarningFeedback))
                    yield

    def round(self) -> Iterator[float | None]:
        """Every kind of turn, in any order. Gives the seconds to let pass, or None for until all is done."""
        kinds = [self._text, self._text, self._bml, self._bml, self._bml, self._stream, self._cut, self._ball]
        kinds += [self._walk, self._cup]
        self.chance.shuffle(kinds)
        for number, kind in enumerate(kinds):
            speaker, listener = ("ada", "ben") if number % 2 else ("ben", "ada")
            self.turns[kind.__name__.strip("_")] += 1
            self.realizer.set_state(self.chance.choice(("listening", "idle")), listener)
            yield from kind(speaker, listener)
            yield None
            yield self.chance.uniform(0.2, 2)

    def _words(self) -> list[str]:
        return self.chance.choices(_WORDS.split(), k=self.chance.randint(6, 14))

    def _sentence(self) -> str:
        return " ".join(self._words()).capitalize() + self.chance.choice("..?!")

    def _text(self, speaker: str, _: str) -> Iterator[float | None]:
        self.realizer.submit(f"{self._sentence()} {self._sentence()}", speaker)
        yield None

    def _bml(self, speaker: str, listener: str) -> Iterator[float | None]:
        words, chance = self._words(), self.chance
        words.insert(chance.randint(2, 5), '<sync id="w"/>')
        self.realizer.submit(
            f'<bml><speech id="s"><text>{" ".join(words)}</text></speech>'
            f'<gesture id="g" lexeme="{chance.choice(_GESTURES.split())}" stroke="s:w"/>'
            f'<gaze id="z" target="{chance.choice((listener, "camera", "ball"))}"/>'
            f'<faceLexeme id="f" lexeme="{chance.choice(_FACES)}" amount="{chance.uniform(0.2, 0.8):.2f}"/></bml>',
            speaker,
        )
        yield None

    def _stream(self, speaker: str, _: str) -> Iterator[float | None]:
        self.realizer.set_state("thinking", speaker)
        with self.realizer.text_stream(speaker) as stream:
            for word in f"{self._sentence()} {self._sentence()}".split():
                stream.push(f"{word} ")
                yield self.chance.choice((0, 0, 0, 0.3))

    def _cut(self, speaker: str, listener: str) -> Iterator[float | None]:
        self.realizer.submit(self._sentence(), speaker)
        yield self.chance.uniform(0.5, 1.5)
        self.realizer.interrupt(character=speaker)
        yield from self._bml(listener, speaker)

    def _ball(self, speaker: str, _: str) -> Iterator[float | None]:
        place = self.chance.uniform(-1, 1), self.chance.uniform(0.9, 1.7), self.chance.uniform(1.5, 2)
        self.realizer.move_object("ball", place, self.chance.choice((0, 1.5)))
        self.realizer.submit('<bml><pointing id="p" target="ball"/></bml>', speaker)
        yield None

    def _walk(self, speaker: str, _: str) -> Iterator[float | None]:
        x = _HOMES[speaker][0] * self.chance.uniform(1, 2)
        away = f'<locomotion id="go" target="{x:.2f} 0 {self.chance.uniform(-2, -1):.2f}"/>'
        self.realizer.submit(f"<bml>{away}{_home(speaker, 'go')}</bml>", speaker)
        yield None

    def _cup(self, *_: str) -> Iterator[float | None]:
        to = f"{self.chance.uniform(-1.25, -1.15):.3f} 1.05 {self.chance.uniform(0.55, 0.65):.3f}"
        self.realizer.submit(
            '<bml><locomotion id="go" target="cup"/><grasp id="g" target="cup" start="go:end"/>'
            f'<put id="p" target="cup" to="{to}" start="g:end"/>{_home("ada", "p")}</bml>',
            "ada",
        )
        yield None


def _home(character: str, after: str) -> str:
    x, facing = _HOMES[character]
    return f'<locomotion id="home" target="{x} 0 0" facing="{facing}" start="{after}:end"/>'
