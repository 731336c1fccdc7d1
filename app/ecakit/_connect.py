"""A translator as the client of a server."""

import json
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Any

from ecakit._play import choose_translator, open_translator, plays_own_sound, show
from ecakit._playback import CuePlayer, if_audible
from ecakit._refitting import refitted
from ecakit._reporter import STRICT, Reporter
from ecakit._server.backlog import Moment
from ecakit._server.link import Address, FrameLink, json_lines, printable
from ecakit._settings import Presentation, Settings
from ecakit_avatar import AVATARS, load_skeleton
from ecakit_core.col import Header
from ecakit_core.errors import EcakitError, InputError, Location
from ecakit_core.feedback import WarningFeedback
from ecakit_core.frame import Frame
from ecakit_core.limits import ServerLimit
from ecakit_core.source import Source
from ecakit_core.stage import Stage
from ecakit_registry import Registry

# Seconds. A window must take its input this often even when no frame comes.
_LONGEST_WAIT = 0.02
# Seconds shown after the last block has ended, in which its sound leaves the device.
_TAIL = 0.3
_OWN_SETTINGS = ("avatar", "interpreter")


def connect(
    address: Address,
    files: Sequence[Path | Source],
    settings: Settings,
    presentation: Presentation,
    reporter: Reporter,
    *,
    strict: bool = False,
) -> None:
    """Shows what the server performs until the window is closed or, with `files`, until they have been performed."""
    _check_options(settings, presentation)
    scripts = [each if isinstance(each, Source) else Source.from_file(each) for each in files]
    sender = _Sender(address, scripts, settings.interpreter, reporter, strict) if scripts else None
    plugin = choose_translator(Registry(), presentation.translator)
    with ExitStack() as outer, ExitStack() as shown:
        player = None if plays_own_sound(plugin) else if_audible(CuePlayer, reporter.notice)
        if player:
            outer.callback(player.close)
        link = outer.enter_context(closing(FrameLink(address, reporter.notice, player.apply if player else _unheard)))
        staged: Header | None = None
        while not (sender and sender.finished()):
            header, moments = link.take(_LONGEST_WAIT)
            if header is None or (header is not staged and not moments):
                continue
            if header is not staged:
                shown.close()
                staged, stage = header, _local_stage(header.stage, settings.avatar, reporter)
                translator, output = open_translator(plugin, stage, header.fps, presentation, reporter)
                shown.callback(translator.close)
            for moment in moments:
                translator.apply(list(_refitted(moment, header.stage, stage)))
            if not show(translator, output):
                return
            if sender:
                sender.start()  # Only now, as the first picture is the slow one.


def _check_options(settings: Settings, presentation: Presentation) -> None:
    usual = Settings()
    given = [name for name in Settings.__slots__ if getattr(settings, name) != getattr(usual, name)]
    if theirs := [name for name in (*given, *(["fps"] if presentation.fps else [])) if name not in _OWN_SETTINGS]:
        raise InputError(f"with --connect the server decides --{theirs[0]}; give it to ecakit serve")


def _unheard(moment: Moment) -> None:
    """The translator plays the sound, or nothing can."""


def _local_stage(stage: Stage, avatar: str | None, reporter: Reporter) -> Stage:
    """A server may name a built-in person. A file is opened only if the user names it."""
    own = None if avatar is None else load_skeleton(avatar, notify=reporter.notice)
    foreign = [character for character in stage.characters if character.avatar not in AVATARS]
    recast = {character.id for character in foreign or stage.characters[:1]}
    cast = []
    for character in stage.characters:
        if own and character.id in recast:
            character = replace(character, avatar=own[0], skeleton=own[1])
        elif character.avatar not in AVATARS:
            cause = f'{character.id} is the file "{character.avatar}" on the server, so the mannequin stands in'
            reporter.notice(printable(f"{cause}; to see your own copy, add --avatar FILE"))
            character = replace(character, avatar="mannequin")
        cast.append(character)
    return replace(stage, characters=tuple(cast))


def _refitted(moment: Moment, theirs: Stage, ours: Stage) -> Iterator[Frame]:
    for frame, old, new in zip(moment, theirs.characters, ours.characters, strict=True):
        yield refitted(frame, old.skeleton, new.skeleton)


class _Sender:
    """Submits each script when the one before has ended, in a thread of its own."""

    def __init__(
        self, address: Address, scripts: Sequence[Source], interpreter: str | None, reporter: Reporter, strict: bool
    ) -> None:
        self._address, self._reporter, self._strict = address, reporter, strict
        chosen = {"interpreter": interpreter} if interpreter else {}
        self._commands = [
            (each.name, json.dumps({"do": "submit", "script": each.text, **chosen}, ensure_ascii=False).encode())
            for each in scripts
        ]
        for name, command in self._commands:
            if len(command) > ServerLimit.LARGEST_MESSAGE:
                raise InputError(
                    f"a server takes at most {ServerLimit.LARGEST_MESSAGE >> 20} MB; split it", Location(name)
                )
        self._end: Future[float] = Future()
        self._thread = threading.Thread(target=self._run, name="ecakit-sender", daemon=True)

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def finished(self) -> bool:
        """Raises what went wrong."""
        return self._end.done() and monotonic() > self._end.result() + _TAIL

    def _run(self) -> None:
        lost = EcakitError(f"the server at {self._address} went away before the end")
        try:
            with closing(self._address.open("interpreter feedback=json")) as connection:
                connection.settimeout(None)
                answers = json_lines(connection)
                for name, command in self._commands:
                    connection.sendall(command + b"\n")
                    if not self._follow(name, answers):
                        raise lost
            self._end.set_result(monotonic())
        except EcakitError as error:
            self._end.set_exception(error)
        except (OSError, LookupError, TypeError):
            self._end.set_exception(lost)

    def _follow(self, name: str, answers: Iterator[dict[str, Any]]) -> bool:
        """Whether the script's end was heard. Feedback may come before the reply that tells which blocks are ours."""
        blocks: set[str] | None = None
        heard = []
        for answer in answers:
            if answer["kind"] == "error":
                raise InputError(printable(answer["message"]), Location(name, answer.get("line") or 0))
            heard.append(answer)
            if answer["kind"] == "reply":
                blocks = set(answer["blocks"])
            while blocks is not None and heard:
                message = heard.pop(0)
                if message["kind"] == "blockProgress":
                    blocks -= {block for block in blocks if message["id"] == f"{block}:end"}
                elif message["kind"] == "warningFeedback" and message["id"].partition(":")[0] in {*blocks, ""}:
                    self._warn(name, message)
            if blocks is not None and not blocks:
                return True
        return False

    def _warn(self, name: str, message: dict[str, Any]) -> None:
        where = Location(name, int(message["line"]))
        self._reporter.warning(WarningFeedback("", printable(message["type"]), printable(message["message"]), where))
        if self._strict:
            raise InputError(STRICT)
