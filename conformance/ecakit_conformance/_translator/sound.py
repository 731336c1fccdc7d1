"""When a translator's sounds start and stop."""

import time
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from statistics import median

from ecakit_conformance._check import Failure, early_or_late
from ecakit_conformance._translator.streams import sound_stream
from ecakit_conformance._translator.subject import TranslatorSubject, read_back

# Seconds. Viewers notice sound that is ahead of the lips by about this much.
_LIP_SYNC = 0.045
# Seconds. A machine that stalls for longer could miss most of the short sound, so the stream is played again.
_STALL, _MOST_TRIES = 0.25, 4


@dataclass(frozen=True, slots=True)
class _Moment:
    """What was playing after the frame at `time`. The clock read `before` and `after` around that frame."""

    time: float
    before: float
    after: float
    playing: dict[str, float]


@cache
def _listen(subject: TranslatorSubject) -> list[_Moment]:
    for _ in range(_MOST_TRIES):
        moments = _play(subject)
        # The first frame may start the engine. A translator that is slow at most frames would be so again.
        steps = [later.after - earlier.after for earlier, later in pairwise(moments)]
        if max(steps) < _STALL or median(steps) > _STALL / 2:
            break
    return moments


def _play(subject: TranslatorSubject) -> list[_Moment]:
    """The stream is played at its true pace, as a translator may keep time by the frames or by a sound card."""
    stream, moments = sound_stream(), []
    with subject.opened(stream.stage) as translator:
        due = time.monotonic()
        for frames in stream.moments:
            time.sleep(max(0.0, due - time.monotonic()))
            before = time.monotonic()
            translator.apply(frames)
            playing = dict(read_back(translator).sound)
            moments.append(_Moment(frames[0].time, before, time.monotonic(), playing))
            due = before + stream.moments[1][0].time
    return moments


def start(subject: TranslatorSubject) -> str:
    moments, worst = _listen(subject), 0.0
    for number, (frame,) in enumerate(sound_stream().moments):
        for cue in (cue for cue in frame.audio if not cue.stop):
            cued = moments[number]
            heard = [moment for moment in moments[number:] if cue.name in moment.playing]
            if not heard:
                others = ", ".join(sorted({name for moment in moments for name in moment.playing})) or "nothing"
                raise Failure(f'the sound "{cue.name}" never plays under its cue\'s name; read_back() has {others}')
            if heard[0] is not cued:
                raise Failure(f"the sound starts {early_or_late(heard[0].time - cued.time)}; start it with its cue")
            for moment in heard:
                played = moment.playing[cue.name] - cue.offset
                # On a busy machine the frames fall behind the clock, and a sound that is pulled back lies between them.
                due = moment.time - cued.time, moment.before - cued.after, moment.after - cued.before
                lag = min(max(played, min(due)), max(due)) - played
                if not abs(lag) <= _LIP_SYNC:
                    ignored = moment is cued and abs(moment.playing[cue.name]) < cue.offset / 10
                    cause = f": the cue's offset of {cue.offset:g} s is ignored" if ignored else ""
                    raise Failure(f"the sound is {early_or_late(lag)}{cause} (limit {_LIP_SYNC * 1000:.0f} ms)")
                worst = max(worst, abs(lag))
    return f"sounds start with their cues and stay within {worst * 1000:.0f} ms (limit {_LIP_SYNC * 1000:.0f} ms)"


def stop(subject: TranslatorSubject) -> str:
    moments = _listen(subject)
    cues = [(frame.time, cue) for (frame,) in sound_stream().moments for cue in frame.audio]
    stops = {cue.name: at for at, cue in cues if cue.stop}
    for at, cue in cues:
        if cue.sound is None:
            continue
        end = stops.get(cue.name, at + cue.sound.duration - cue.offset)
        heard = [moment for moment in moments if cue.name in moment.playing]
        if not heard:
            raise Failure(f'the sound "{cue.name}" never plays, so it cannot be heard to stop')
        if heard[-1].time > end + _LIP_SYNC:
            if cue.name not in stops:
                raise Failure("a sound that has played to its end is still read back as playing")
            if heard[-1] is moments[-1]:
                raise Failure("the stop cue is ignored: the sound plays on")
            raise Failure(f"the sound stops {early_or_late(moments[moments.index(heard[-1]) + 1].time - end)}")
        silent = moments[moments.index(heard[-1]) + 1]
        lasted = max(silent.time - at, silent.after - next(each.before for each in moments if each.time == at))
        if lasted < end - at - _LIP_SYNC:
            raise Failure(f"the sound is cut off {early_or_late(lasted - (end - at))}; it plays on without new cues")
    return "a sound stops at its stop cue, or else at its end"
