"""The checks for a translator."""

from ecakit_conformance._check import Check
from ecakit_conformance._suites import Suite
from ecakit_conformance._translator import outlines, outputs, pictures, readings, sound
from ecakit_conformance._translator.subject import TranslatorSubject

SUITE = Suite(
    TranslatorSubject,
    (
        Check("streams", outputs.streams),
        Check("files", outputs.files),
        Check("joints", readings.joints, ("joints",)),
        Check("two-characters", readings.two_characters, ("joints",)),
        Check("travel", readings.travel, ("joints",)),
        Check("face", readings.face, ("face",)),
        Check("objects", readings.objects, ("objects",)),
        Check("object-changes", readings.object_changes, ("objects",)),
        Check("sound-start", sound.start, ("sound",)),
        Check("sound-stop", sound.stop, ("sound",)),
        Check("picture", pictures.picture, ("picture",)),
        Check("silhouette", outlines.silhouette, ("picture",)),
        Check("silhouette-human", outlines.human_silhouette, ("picture",)),
        Check("alpha", outlines.alpha, ("picture", "alpha")),
        Check("face-picture", pictures.face, ("picture", "face")),
        Check("objects-picture", outlines.objects, ("picture", "objects")),
        Check("world-picture", outlines.world, ("picture",)),
        Check("window", outputs.window, ("window",)),
    ),
    ("picture", "window", "alpha", "joints", "face", "objects", "sound"),
)
