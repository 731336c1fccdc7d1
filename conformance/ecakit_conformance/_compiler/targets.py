"""Looking and pointing at what moves, or is behind."""

from ecakit_conformance._check import Failure, Skip
from ecakit_conformance._compiler.behaviors import aim
from ecakit_conformance._compiler.subject import CompilerSubject
from ecakit_conformance._compiler.walking import check_feet, turned_from
from ecakit_core.behavior import Block

# Degrees to the side, beyond which a target is still behind the pelvis.
_BEHIND = 90.0


def _among(subject: CompilerSubject, *names: str) -> list[Block]:
    if not (blocks := [block for block in subject.blocks() if block.id in names]):
        raise Skip(f"it does not declare all that {' or '.join(names)} needs")
    return blocks


def moving(subject: CompilerSubject) -> str:
    worst = 0.0
    for block in _among(subject, "gaze-moving", "pointing-moving"):
        take, behavior = subject.take(block), block.behaviors[0]
        aimed = aim(take, behavior)
        assert aimed
        misses, limit, sync = aimed
        miss = misses[take.at(take.sync(behavior.id, sync)) : take.at(take.sync(behavior.id, "relax")) + 1].max()
        if miss > limit:
            cause = "aim at where it is in each frame"
            raise Failure(f"the {behavior.kind} falls {miss:.0f}° behind a moving target (limit {limit:g}°); {cause}")
        worst = max(worst, float(miss))
    return f"it keeps within {worst:.1f}° of a moving target"


def behind(subject: CompilerSubject) -> str:
    for block in _among(subject, "gaze-behind", "pointing-behind"):
        take, behavior = subject.take(block), block.behaviors[0]
        aimed = aim(take, behavior)
        assert aimed
        misses, limit, sync = aimed
        frame = take.at(take.sync(behavior.id, sync))
        if (away := turned_from(take, "door")[frame]) > _BEHIND:
            raise Failure(f"the character does not turn round for a {behavior.kind}: its target is {away:.0f}° away")
        if misses[frame:].min() > limit:
            raise Failure(f"the {behavior.kind} misses a target behind by {misses[frame:].min():.0f}°")
        check_feet(take)
    return "it steps round to a target that is behind it"
