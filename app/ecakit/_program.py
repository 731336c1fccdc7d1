"""Scripts that are performed one after another."""

from collections import deque
from collections.abc import Iterator, Sequence

from ecakit._performance import KeyMoment
from ecakit._plan import Plan, PlannedBehavior
from ecakit._reporter import STRICT, Reporter
from ecakit._session import Session
from ecakit._speech.recordings import files_of
from ecakit._speech.spool import Spool
from ecakit_core.behavior import Script, Speech
from ecakit_core.errors import InputError, Location, PluginError
from ecakit_core.feedback import WarningFeedback
from ecakit_core.frame import Frame
from ecakit_core.limits import Limit
from ecakit_core.plugin import SpeechJob
from ecakit_core.speech import Utterance

# Seconds after the last block, so that an output does not end on the last sound or movement.
_TAIL = 0.3
# Seconds that a block may outlast its prediction before the compiler is given up on.
_PATIENCE = 5.0
# Seconds between looks at a block that has outlasted its prediction.
_NUDGE = 0.01
_SAME_MOMENT = 1e-6  # Seconds.
_RELEASING = 20.0  # Seconds for which speech that has been played may stay in memory.

# The sync points that show a behavior at its fullest. A shift is complete at its end.
_PEAKS = ("stroke", "attackPeak")
_HELD = ("gaze", "posture", "coverbal")
# Shares of a walk, or of the way into a posture, that get a picture if it lasts longer than these seconds.
_ON_THE_WAY, _SHORTEST_WAYS = (0.25, 0.5, 0.75), {"locomotion": 0.5, "postureShift": 2.0}


class Program:
    """A `Performance` of scripts. Each is submitted at the exact end of the one before, whatever the frame rate."""

    fps = None

    def __init__(self, session: Session, scripts: Sequence[Script], reporter: Reporter, *, strict: bool) -> None:
        self.stage = session.stage
        self.plan = Plan(self.stage.characters[0].id)
        speeches = (s for script in scripts for b in script.blocks for s in b.behaviors if isinstance(s, Speech))
        self.recordings = [file for speech in speeches for file in files_of(speech)]
        self._session, self._reporter, self._strict = session, reporter, strict
        self._scripts = deque(scripts)
        self._script = Script(())
        self._spool, self._released = Spool(), 0.0
        session.on_speech = self._hear

    @property
    def duration(self) -> float:
        session = self._session
        return (max(session.predicted_end, session.time) if self._unfinished else self.plan.end) + _TAIL

    def advance(self, time: float) -> None:
        session = self._session
        while self._scripts and not session.waiting:
            if not session.busy:
                script = self._scripts.popleft()
                self.plan.expect(script.blocks)
                self._script = script
                session.submit(script)
                self._step(session.time)
            elif session.time < session.predicted_end <= time:
                self._step(session.predicted_end)
            else:
                break
        self._step(time)
        if time > self._released + _RELEASING:
            self._spool.release()
            self._released = time

    def finish(self) -> None:
        """Advance to the end, which completes the plan."""
        self.advance(self._session.time)
        while self._unfinished:
            self._finish_script()

    def frames(self) -> Sequence[Frame]:
        return self._session.frames()

    def key_moments(self) -> Iterator[KeyMoment]:
        """The plan is read again at each moment, since a block may interrupt, suspend or activate another."""
        self.advance(0.0)
        done = -1.0
        while (coming := self._moments_after(done)) or self._unfinished:
            if not coming:
                self._finish_script()
                continue
            time = coming[0].time
            self.advance(max(time, self._session.time))
            yield from (moment for moment in self._moments_after(done, time) if moment.time <= time + _SAME_MOMENT)
            done = time + _SAME_MOMENT

    def _moments_after(self, time: float, until: float = 0.0) -> list[KeyMoment]:
        """Those of the nearest blocks, which include all up to `until`."""
        blocks = [block for block in self.plan.blocks if block.end > time and block.behaviors]
        horizon = max(min((block.end for block in blocks), default=0.0), until) + _SAME_MOMENT
        behaviors = [behavior for block in blocks if block.start <= horizon for behavior in block.behaviors]
        return [moment for moment in sync_points(behaviors) if moment.time > time]

    def close(self) -> None:
        self._session.close()

    @property
    def _unfinished(self) -> bool:
        return bool(self._scripts) or self._session.busy

    def _hear(self, job: SpeechJob, utterance: Utterance) -> Utterance:
        self.plan.hear(job, utterance)
        return self._spool.keep(utterance)

    def _finish_script(self) -> None:
        end, now = self._session.predicted_end, self._session.time
        self.advance(end if end > now else now + _NUDGE)

    def _step(self, time: float) -> None:
        known = len(self.plan.warnings)
        for message in self._session.advance(time):
            self.plan.note(message)
            if isinstance(message, WarningFeedback):
                self._reporter.warning(message)
        if self._strict and len(self.plan.warnings) > known:
            raise InputError(STRICT)
        if (end := self._session.predicted_end) > Limit.DURATION:
            cause = f"the performance would last {end:.0f} s, and the limit is {Limit.DURATION // 3600} hours"
            raise InputError(f"{cause}; times are in seconds", self._first_too_late())
        if time > self._session.predicted_end + _PATIENCE:
            raise PluginError("the compiler did not end a block at the time that it predicted")

    def _first_too_late(self) -> Location:
        late = {
            (block.id, each.id) for block in self.plan.blocks for each in block.behaviors if each.end > Limit.DURATION
        }
        blocks = self._script.blocks
        places = (each.location for block in blocks for each in block.behaviors if (block.id, each.id) in late)
        return next(places, blocks[-1].location if blocks else Location())


def sync_points(behaviors: Sequence[PlannedBehavior]) -> list[KeyMoment]:
    words = [word for behavior in behaviors for word in behavior.words]
    points = []
    for behavior in behaviors:
        for sync, time in behavior.syncs.items():
            word = next((word.text for word in words if word.start - 1e-6 <= time < word.end - 1e-6), "")
            label = f"{behavior.id}:{sync}{behavior.aside}"
            points.append(KeyMoment(time, label, _rank(behavior.kind, sync), word))
        if (lasts := behavior.end - behavior.start) > _SHORTEST_WAYS.get(behavior.kind, lasts):
            for share in _ON_THE_WAY:
                label = f"{behavior.id}: {share:.0%} of the time{behavior.aside}"
                points.append(KeyMoment(behavior.start + share * lasts, label, 0 if share == 0.5 else 1))
    return sorted(points, key=lambda point: point.time)


def _rank(kind: str, sync: str) -> int:
    if sync in _PEAKS or (kind in _HELD and sync == "ready") or (kind.endswith("Shift") and sync == "end"):
        return 0
    if (kind, sync) in (("locomotion", "end"), ("object", "end"), ("emit", "start")):
        return 0
    if (kind, sync) in (("locomotion", "start"), ("grasp", "end")):
        return 2
    if kind == "speech":
        return 3 if sync in ("start", "end") else 1
    return 4 if sync in ("start", "end") else 2
