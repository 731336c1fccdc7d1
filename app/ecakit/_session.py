"""One compiler with its stage and its speech: what stepping, rendering and playing have in common."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import cast

from ecakit._dispatcher import CANNOT, Dispatcher
from ecakit._gesticon import all_gestures
from ecakit._motion_camera import camera_for
from ecakit._scene import scene_of, set_stage
from ecakit._scene.reader import Scene
from ecakit._scripts import ScriptReader
from ecakit._settings import Settings, idle_levels
from ecakit._speech.speaker import Speaker
from ecakit._speech.stream import Stream
from ecakit._stagehand import Stagehand
from ecakit._talk import Talk, TextStream
from ecakit._talk.habits import MARK
from ecakit_avatar import avatar_sex
from ecakit_core.behavior import Block, ObjectChange, Script
from ecakit_core.clip import Excerpt
from ecakit_core.errors import NOWHERE, InputError, PluginError, unknown
from ecakit_core.feedback import Feedback, WarningFeedback
from ecakit_core.frame import Frame
from ecakit_core.gesticon import Entry, Gesticon
from ecakit_core.plugin import CompilerSettings, Streaming
from ecakit_core.speech import Utterance
from ecakit_registry import Registry

DEFAULT_COMPILER = "motor"
# One id serves them all, as each has ended before the next, and a compiler remembers only so many ended blocks.
_OBJECTS = f"{MARK}objects"
_NEVER_STARTED = {"PENDING": "it is preplanned, and nothing in its script activates it", "PAUSED": "nothing resumes it"}


class Session(Dispatcher):
    """A `live` session synthesizes in the background, and a block starts when its speech has come.

    `played` are the clips that will be played for their own sake, in order. The camera frames them.
    Unless it `keeps_held` blocks for requests to come, they end with a warning once nothing is left to start them.
    """

    def __init__(
        self,
        settings: Settings,
        registry: Registry,
        notify: Callable[[str], None],
        *,
        live: bool = False,
        keeps_held: bool = False,
        played: Sequence[Entry] = (),
    ) -> None:
        # Every name is checked before the avatar is loaded, which may mean a download.
        self.reader = ScriptReader(registry, settings)
        compiler = registry.compiler(settings.compiler or DEFAULT_COMPILER)
        self._speaker = Speaker(registry, settings.tts, notify, background=live)
        scene = scene_of(settings)
        gestures = all_gestures(registry, (*scene.gestures, *settings.gestures), notify)
        _check_idles(scene, gestures)
        manner = CompilerSettings(
            seed=int(settings.seed),
            idle="none" if settings.idle == "none" else "natural",
            gestures=(*gestures, *played),
            idles={role.id: role.idle for role in scene.roles if role.idle},
            expressivity={role.id: role.expressivity for role in scene.roles},
            visemes={role.id: role.visemes for role in scene.roles if role.visemes},
            liveliness={role.id: replace(role.liveliness, **idle_levels(settings.idle)) for role in scene.roles},
            waiting={role.id: role.waiting for role in scene.roles if role.waiting},
        )
        try:
            self._cast(scene, settings.voice)
            self.stage = set_stage(scene, settings, notify)
            if settings.voice is None:
                self._cast_by_looks(scene)
            if played and not settings.camera and not scene.camera:
                self.stage = replace(self.stage, camera=camera_for(played, self.stage, compiler))
            made = compiler.factory(self.stage, manner)
        except BaseException:
            self._speaker.close()
            raise
        super().__init__(self.stage, made, compiler.capabilities, self._speaker, live=live)
        self._keeps_held = keeps_held
        self.talk = Talk(self, made, settings, registry, compiler.capabilities, manner.liveliness)
        names = [each.id for each in self.stage.characters]
        self.stagehand = Stagehand(self.reader.inventory, names, self._change_objects, lambda: self.time)
        self._refusals: dict[str, str] = {}

    def submit(self, script: Script, character: str | None = None, *, priority: float | None = None) -> None:
        super().submit(script, character, priority=priority)
        self.reader.inventory.expect(script)

    def stream(self, character: str, rate: int, *, audible: bool) -> Stream:
        self.check_character(character)
        if "stream" not in self._capabilities:
            raise PluginError(f"this compiler cannot move the lips to a stream; {DEFAULT_COMPILER} can")

        def say(start: float, piece: Utterance) -> None:
            self._feedback += [WarningFeedback("stream", CANNOT, each, NOWHERE, character) for each in piece.warnings]
            cast(Streaming, self._compiler).stream(character, start, piece, audible=audible)
            if piece.phonemes:
                self.talk.voice(character, start + piece.sound.duration)

        return self._streams.open(character, rate, lambda: self.time, say)

    def text_stream(self, character: str | None = None) -> TextStream:
        return self.talk.text_stream(character)

    def set_state(self, state: str, character: str | None = None) -> None:
        self.talk.set_state(state, character)

    def hear(self, talking: bool, character: str | None = None) -> None:
        self.talk.hear(talking, character)

    def advance(self, time: float) -> list[Feedback]:
        """Move on to `time`. Returns the feedback since the last call."""
        self.talk.act()
        self._intake.feed()
        self._streams.reach(time)
        self.time = time
        self._collect()
        self.stagehand.carry_on()
        if not self._keeps_held:
            self._give_up_held()
        feedback, self._feedback = self._feedback, []
        return feedback

    def frames(self) -> Sequence[Frame]:
        self.reader.inventory.note(frames := self._compiler.frames())
        return frames

    def close(self) -> None:
        self.talk.close()
        self._speaker.close()
        self._streams.close()

    def _change_objects(self, changes: Sequence[ObjectChange]) -> None:
        """Nobody hears of the block. A tracker that is refused thirty times a second is warned once."""
        self._collect()
        character = self.stage.characters[0].id
        priority = self._roster.top_priority(character) if "control" in self._capabilities else 0.0
        self._compiler.submit(Block(_OBJECTS, tuple(changes), character=character, priority=priority))
        warnings = [each for each in self._collect() if isinstance(each, WarningFeedback)]
        for change in changes:
            warning = next((each for each in warnings if each.id == f"{_OBJECTS}:{change.id}"), None)
            cause = warning.message.removeprefix(f'object "{change.id}": ') if warning else ""
            if warning and self._refusals.get(change.target) != cause:
                self._feedback.append(replace(warning, id="objects", message=cause))
            self._refusals[change.target] = cause

    def _cast(self, scene: Scene, voice: str | None) -> None:
        """The user's voice is for the first character, and for any other that has none of its own."""
        for index, role in enumerate(scene.roles):
            if voice is not None and (index == 0 or role.voice is None):
                role = replace(role, voice=voice, table=None)
            try:
                if role.voice is not None:
                    self._speaker.cast(role.id, role.voice)
            except InputError as error:
                raise InputError(error.cause, role.table.location("voice") if role.table else NOWHERE) from None

    def _cast_by_looks(self, scene: Scene) -> None:
        """The engines' default voices are women's, so a man with no voice of his own gets a man's, if there is one."""
        for role, character in zip(scene.roles, self.stage.characters, strict=True):
            if role.voice is None and avatar_sex(character.avatar) == "male":
                with suppress(InputError):
                    self._speaker.cast(role.id, "male")

    def _give_up_held(self) -> None:
        while self._roster.held and not self.busy:
            # One that only waits for another may play once that is gone.
            block, status = min(self._roster.held.items(), key=lambda held: held[1] == "LURKING")
            cause = _NEVER_STARTED.get(status, "it waits for blocks that wait for it")
            self._feedback.append(
                WarningFeedback(block, "IMPOSSIBLE_TO_SCHEDULE", f'the block "{block}" is left out: {cause}')
            )
            self.interrupt(block)
            self._roster.held.pop(block, None)


def _check_idles(scene: Scene, gestures: Sequence[Entry]) -> None:
    clips = [entry for entry in gestures if isinstance(entry.form, Excerpt)]
    for role in scene.roles:
        if role.idle and role.table:
            try:
                Gesticon(clips).find(role.idle)
            except InputError:
                remedy = "" if clips else '; give a motion file, such as "idle.bvh"'
                cause = unknown("clip", role.idle, [entry.name for entry in clips]) + remedy
                raise role.table.error(cause, "idle") from None
