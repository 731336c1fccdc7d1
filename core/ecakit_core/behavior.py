"""What an interpreter gives a compiler: blocks of behaviors with BML 1.0's meaning.

Values from BML's closed sets are upper case. Lexemes are open sets, which a compiler matches without regard to
case. Times are seconds and angles degrees. `location` takes no part in comparisons.
"""

from dataclasses import KW_ONLY, dataclass, field
from typing import ClassVar, Literal

from ecakit_core.errors import NOWHERE, Location
from ecakit_core.expressivity import Expressivity
from ecakit_core.feedback import WarningFeedback
from ecakit_core.form import Form
from ecakit_core.speech import Markup
from ecakit_core.stage import Point

__all__ = [
    "ANTICIPATORS",
    "ActionUnit",
    "Activate",
    "Behavior",
    "Block",
    "Composition",
    "Constraint",
    "Coverbal",
    "Direction",
    "Emit",
    "Expression",
    "Face",
    "FaceFacs",
    "FaceForm",
    "FaceLexeme",
    "FaceShift",
    "Gaze",
    "GazeShift",
    "Gesture",
    "Grasp",
    "Head",
    "HeadDirectionShift",
    "Influence",
    "Interrupt",
    "Locomotion",
    "Mark",
    "Mode",
    "ObjectChange",
    "ParameterChange",
    "Part",
    "Pointing",
    "Pose",
    "Posture",
    "PostureShift",
    "Put",
    "Script",
    "Side",
    "Speech",
    "Stance",
    "Steering",
    "Step",
    "SyncRef",
    "Tie",
    "Wait",
    "Wrist",
]

Composition = Literal["MERGE", "APPEND", "REPLACE"]
Mode = Literal["LEFT_HAND", "RIGHT_HAND", "BOTH_HANDS"]
Side = Literal["LEFT", "RIGHT", "BOTH"]
Influence = Literal["EYES", "HEAD", "NECK", "SHOULDER", "WAIST", "WHOLE"]
Direction = Literal["RIGHT", "LEFT", "UP", "DOWN", "UPRIGHT", "UPLEFT", "DOWNLEFT", "DOWNRIGHT"]
Part = Literal["LEFT_ARM", "RIGHT_ARM", "LEFT_HAND", "RIGHT_HAND", "HEAD", "FACE", "TORSO", "SHOULDERS"]
Stance = Literal["STANDING", "SITTING", "CROUCHING", "LYING"]
Wrist = Literal["l_wrist", "r_wrist"]
Steering = Literal["SEEK", "FOLLOW", "FLEE", "WANDER"]

ANTICIPATORS = "anticipators"
"""As the block of a `SyncRef`, it makes that a time which a program predicts: `anticipators:name:sync`."""

_ENDS = ("start", "end")
_HELD = ("start", "ready", "relax", "end")
_PEAKED = ("start", "attackPeak", "relax", "end")
_STROKED = ("start", "ready", "strokeStart", "stroke", "strokeEnd", "relax", "end")


@dataclass(frozen=True, slots=True)
class SyncRef:
    """A moment: `offset` seconds after a sync point.

    With no `behavior` the sync point (`start` or `end`) is the block's own, so `SyncRef(offset=2.5)` is 2.5 s
    into the block. With no `block` it is in this one. The second of repeated strokes is the sync `stroke:2`.
    """

    behavior: str | None = None
    sync: str = "start"
    offset: float = 0.0
    block: str | None = None

    def __str__(self) -> str:
        if (self.block, self.behavior, self.sync) == (None, None, "start"):
            return f"{self.offset:.15g}"
        point = ":".join(part for part in (self.block, self.behavior or "bml", self.sync) if part)
        return f"{point}{self.offset:+.15g}" if self.offset else point


@dataclass(frozen=True, slots=True)
class Tie:
    """One of a behavior's own sync points falls at `ref`. It works both ways: either side may move.

    A `preferred` tie is met as nearly as the body and the other ties allow, and never fails. A gesture with
    one waits for an arm that is busy, where another would be left out.
    """

    sync: str
    ref: SyncRef
    preferred: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Behavior:
    """`kind` is the BML element's name and `syncs` its standard sync points, in time order.

    If a `required` behavior cannot be done, the whole block is dropped. Ties are in the order of the sync points.
    Of two that need the voice, the gaze or an arm at once, the one with the higher `priority` gets it.
    """

    kind: ClassVar[str]
    syncs: ClassVar[tuple[str, ...]] = _ENDS

    id: str
    ties: tuple[Tie, ...] = ()
    required: bool = False
    priority: float = 100.0
    location: Location = field(default=NOWHERE, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Mark:
    """A named sync point before `text[offset]`."""

    id: str
    offset: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Speech(Behavior):
    """Plain text, with single spaces between its words.

    With a `recording` (a sound file, relative to the script) the text is its transcript and may be empty, and
    `phonemes` may name a file with its times.
    """

    kind = "speech"
    text: str
    marks: tuple[Mark, ...] = ()
    markup: tuple[Markup, ...] = ()
    voice: str | None = None
    recording: str | None = None
    phonemes: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Gesture(Behavior):
    """The `form` if there is one, else the gesticon's entry whose name, alias or function is `lexeme`.

    With no `mode` the compiler picks a hand. `parameters` are the values of the form's `$name` placeholders.
    """

    kind = "gesture"
    syncs = _STROKED
    lexeme: str = ""
    mode: Mode | None = None
    form: Form | None = None
    parameters: tuple[tuple[str, str], ...] = ()
    expressivity: Expressivity = field(default_factory=Expressivity)


@dataclass(frozen=True, slots=True, kw_only=True)
class FaceForm(Behavior):
    """MURML key frames for the face."""

    kind = "murmlface"
    syncs = _PEAKED
    form: Form


@dataclass(frozen=True, slots=True)
class Step:
    """After `delay`, a body part takes `duration` to reach `shape`, and keeps it for at least `hold`.

    `curve` is `linear`, `hermite`, `sinerp`, `coserp`, or a custom one: numbers from 0 to 1 that say how far the
    part has come at evenly spaced moments.
    """

    part: Part
    shape: str
    duration: float = 0.5
    delay: float = 0.0
    hold: float = 0.0
    curve: str = "hermite"
    location: Location = field(default=NOWHERE, compare=False, repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Coverbal(Behavior):
    """EVA's co-verbal event: a `sequence` of groups of parallel steps. `ready` is when the last group is over."""

    kind = "coverbal"
    syncs = _HELD
    sequence: tuple[tuple[Step, ...], ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Pointing(Behavior):
    """A target is an object, a character, `camera` (also `user`), or three numbers in world meters."""

    kind = "pointing"
    syncs = _STROKED
    target: str
    mode: Mode | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Head(Behavior):
    kind = "head"
    syncs = _STROKED
    lexeme: str
    repetition: int = 1
    amount: float = 0.5


@dataclass(frozen=True, slots=True, kw_only=True)
class HeadDirectionShift(Behavior):
    kind = "headDirectionShift"
    target: str


@dataclass(frozen=True, slots=True, kw_only=True)
class _Looking(Behavior):
    target: str
    influence: Influence | None = None
    offset_angle: float = 0.0
    offset_direction: Direction = "RIGHT"


@dataclass(frozen=True, slots=True, kw_only=True)
class Gaze(_Looking):
    """A look that returns to the base direction. The offset's left and right are the character's."""

    kind = "gaze"
    syncs = _HELD


@dataclass(frozen=True, slots=True, kw_only=True)
class GazeShift(_Looking):
    """A look that becomes the base direction."""

    kind = "gazeShift"


@dataclass(frozen=True, slots=True, kw_only=True)
class _Expressing(Behavior):
    amount: float = 0.5
    overshoot: float = 0.0


@dataclass(frozen=True, slots=True, kw_only=True)
class FaceLexeme(_Expressing):
    """`overshoot` is the extra height of the attack peak, as a fraction of `amount`."""

    kind = "faceLexeme"
    syncs = _PEAKED
    lexeme: str


@dataclass(frozen=True, slots=True, kw_only=True)
class FaceFacs(_Expressing):
    kind = "faceFacs"
    syncs = _PEAKED
    au: int
    side: Side = "BOTH"


@dataclass(frozen=True, slots=True)
class Expression:
    """A lexeme inside a `face`. With no `amount` it takes the face's."""

    lexeme: str
    amount: float | None = None


@dataclass(frozen=True, slots=True)
class ActionUnit:
    """A FACS action unit inside a `face`. With no `amount` it takes the face's."""

    au: int
    side: Side = "BOTH"
    amount: float | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Face(_Expressing):
    """Several parts, timed as one."""

    kind = "face"
    syncs = _PEAKED
    parts: tuple[Expression | ActionUnit, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class FaceShift(_Expressing):
    """The parts become the base expression. No parts is a neutral face."""

    kind = "faceShift"
    parts: tuple[Expression | ActionUnit, ...] = ()


@dataclass(frozen=True, slots=True)
class Pose:
    """A body part such as `ARMS` and its lexeme such as `ARMS_CROSSED`."""

    part: str
    lexeme: str


@dataclass(frozen=True, slots=True, kw_only=True)
class _Posing(Behavior):
    """`seat` is the object to sit or lie on."""

    stance: Stance | None = None
    poses: tuple[Pose, ...] = ()
    seat: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Posture(_Posing):
    kind = "posture"
    syncs = _HELD


@dataclass(frozen=True, slots=True, kw_only=True)
class PostureShift(_Posing):
    kind = "postureShift"


@dataclass(frozen=True, slots=True, kw_only=True)
class Locomotion(Behavior):
    """The `manner` is WALK, RUN, STRAFE or TURN, which only turns to the target. `speed` is in meters a second.

    `distance` is how far from the target it stops, follows, flees or wanders. At the end it turns to `facing`, which
    is a target or degrees about +Y. Only wandering needs no target.
    """

    kind = "locomotion"
    target: str = ""
    manner: str = "WALK"
    steering: Steering = "SEEK"
    speed: float | None = None
    distance: float | None = None
    facing: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Grasp(Behavior):
    """Takes an object at the stroke, by the `grip` of that name or else by the handiest.

    If its `end` is tied, or it has somewhere `to` go as for `Put`, it lets go at its end. Else the object stays held.
    """

    kind = "grasp"
    syncs = _STROKED
    target: str
    joint: Wrist | None = None
    grip: str | None = None
    to: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Put(Behavior):
    """Lets go of a held object at the stroke. It goes `to` a place, onto an object, or into a character's hand."""

    kind = "put"
    syncs = _STROKED
    target: str
    to: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ObjectChange(Behavior):
    """Moves an object to `position` between its start and end, and shows or hides it at its start.

    With a `shape`, `size` or `color` it adds the object, which takes the place of any other with that name.
    """

    kind = "object"
    target: str
    position: Point | None = None
    visible: bool | None = None
    shape: str | None = None
    size: Point | None = None
    color: Point | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Emit(Behavior):
    """At its start, translators and feedback listeners get `data`: XML as text, which is never run."""

    kind = "emit"
    data: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Wait(Behavior):
    """With no `duration` it lasts as long as its ties say."""

    kind = "wait"
    duration: float | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Interrupt(Behavior):
    """At its start it ends the block `target`, or only the behaviors in `include`; never those in `exclude`."""

    kind = "interrupt"
    target: str
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()

    def covers(self, behavior: str) -> bool:
        return (behavior in self.include or not self.include) and behavior not in self.exclude


@dataclass(frozen=True, slots=True, kw_only=True)
class Activate(Behavior):
    """At its start it lets the preplanned block `target` play."""

    kind = "activate"
    target: str


@dataclass(frozen=True, slots=True, kw_only=True)
class ParameterChange(Behavior):
    """Takes a `parameter` of `target`, which is `block:behavior`, from `initial` or its present value to `value`."""

    kind = "parametervaluechange"
    target: str
    parameter: str
    value: float
    initial: float | None = None
    trajectory: Literal["linear", "instant"] = "linear"


@dataclass(frozen=True, slots=True)
class Constraint:
    """Each of `refs` falls at, no later than, or no earlier than `anchor`."""

    kind: Literal["synchronize", "before", "after"]
    anchor: SyncRef
    refs: tuple[SyncRef, ...]
    required: bool = False
    location: Location = field(default=NOWHERE, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Block:
    """Behaviors that are scheduled together. Their ids are unique within it.

    The fields after `location` need a compiler with the capability `control`, and the tuples hold ids of blocks.
    It starts when those in `append_after` have ended and those in `chunk_after` have only retractions left; those in
    `prepend_before` and `chunk_before` wait for it likewise. It ends those in `interrupts` when it arrives, and
    activates those in `on_start` when it starts. With `preplan` it waits to be activated itself.
    While it plays, its character's blocks of a lower `priority` are suspended.
    """

    id: str
    behaviors: tuple[Behavior, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    composition: Composition = "MERGE"
    character: str | None = None
    location: Location = field(default=NOWHERE, compare=False, repr=False)
    _: KW_ONLY
    priority: float = 0.0
    preplan: bool = False
    append_after: tuple[str, ...] = ()
    chunk_after: tuple[str, ...] = ()
    prepend_before: tuple[str, ...] = ()
    chunk_before: tuple[str, ...] = ()
    interrupts: tuple[str, ...] = ()
    on_start: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Script:
    """An interpreter's result: the blocks, and a warning for everything that it had to leave out."""

    blocks: tuple[Block, ...]
    warnings: tuple[WarningFeedback, ...] = ()
