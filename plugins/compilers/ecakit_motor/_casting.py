"""Setting up each character of a stage to perform."""

from ecakit_core.errors import InputError, unknown
from ecakit_core.expressivity import Expressivity
from ecakit_core.feedback import WarningFeedback
from ecakit_core.gesticon import Gesticon
from ecakit_core.plugin import CompilerSettings
from ecakit_core.stage import Stage
from ecakit_core.waiting import Liveliness
from ecakit_motor._body import body_of
from ecakit_motor._intents import Playing
from ecakit_motor._life.actor import Actor, derive_seed
from ecakit_motor._performer import Performer
from ecakit_motor._refusal import Refusal
from ecakit_motor._sketch.behaviors import Sketcher
from ecakit_motor._sketch.clips import Clips
from ecakit_motor._sounds import SoundNames, Sounds
from ecakit_motor._waiting.temperament import STILL, Temperament
from ecakit_motor._world.leaning import Leaning
from ecakit_motor._world.sight import Sight
from ecakit_motor._world.world import World


def cast(stage: Stage, settings: CompilerSettings, world: World) -> tuple[dict[str, Actor], list[WarningFeedback]]:
    seed = settings.seed % 2**63
    gesticon, names = Gesticon(settings.gestures), SoundNames()
    actors, troupe = {}, dict[str, Performer]()
    leanings: dict[str, Leaning] = {}
    warnings: list[WarningFeedback] = []
    for number, character in enumerate(stage.characters):
        body = body_of(character.skeleton)
        clips, manner = Clips(gesticon, body), settings.expressivity.get(character.id, Expressivity())
        levels = STILL if settings.idle == "none" else settings.liveliness.get(character.id, Liveliness())
        looping = levels.clip and character.id in settings.idles
        idle = _idle(clips, settings.idles[character.id], warnings) if looping else None
        temperament = Temperament(derive_seed(seed, number), levels, body)
        visemes = settings.visemes.get(character.id, {})
        leanings[character.id] = Leaning(temperament)
        troupe[character.id] = Performer(Sight(world, character.id, leanings), temperament, visemes, idle)
        sketcher = Sketcher(body, gesticon, manner, clips)
        actors[character.id] = Actor(character.id, sketcher, troupe, Sounds(names), seed)
    return actors, warnings


def _idle(clips: Clips, name: str, warnings: list[WarningFeedback]) -> Playing:
    if not (entry := clips.find(name)):
        raise InputError(unknown("clip", name, clips.names()))
    try:
        playing, _, notes = clips.pose(entry)
    except Refusal as refusal:
        raise InputError(str(refusal), entry.location) from None
    warnings += [WarningFeedback("idle", note.type, str(note), entry.location) for note in notes]
    return playing
