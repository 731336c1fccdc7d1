"""Following every block to its end, so that whoever waits for one is always answered."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ecakit._live.results import Handle, Outcome, Status
from ecakit_core.behavior import Script
from ecakit_core.errors import InputError
from ecakit_core.feedback import BlockProgress, Feedback, Prediction, WarningFeedback, WordProgress
from ecakit_core.limits import LiveLimit
from ecakit_core.plugin import SpeechJob


@dataclass(eq=False, slots=True)
class _Account:
    """`read` are the interpreter's warnings, as opposed to the compiler's.

    `texts` are those of the speeches that have come, and `reached` the offsets up to which they have been said.
    """

    handle: Handle
    character: str
    read: tuple[WarningFeedback, ...]
    accepted: bool = False
    failed: bool = False
    start: float | None = None
    outcome: Outcome | None = None
    texts: dict[str, str] = field(default_factory=dict)
    reached: dict[str, int] = field(default_factory=dict)
    warnings: list[WarningFeedback] = field(default_factory=list)


class Ledger:
    """A block that replaces one of the same id has its account behind the other's.

    `stop` ends a block for the ledger, and `interrupt` does so for a handle.
    """

    def __init__(self, stop: Callable[[str], None]) -> None:
        self.interrupt = self._stop = stop
        self._accounts: dict[str, list[_Account]] = {}
        self._told: list[Feedback] = []
        self._news: list[_Account] = []
        # Those that were ended here, of which the compiler may yet tell.
        self._written_off: set[str] = set()

    def __len__(self) -> int:
        return sum(map(len, self._accounts.values()))

    def __contains__(self, block: str) -> bool:
        return block in self._accounts

    def open(self, script: Script, performers: Sequence[str]) -> list[Handle]:
        """Raises `InputError` for an id that is in use, as one block's end would be taken for the other's."""
        owners = {name: accounts[-1].character for name, accounts in self._accounts.items()}
        for block, performer in zip(script.blocks, performers, strict=True):
            if block.composition == "REPLACE":
                owners = {name: owner for name, owner in owners.items() if owner != performer}
            if block.id in owners:
                cause = f'a block "{block.id}" has not ended yet; use another id, or composition="REPLACE"'
                raise InputError(cause, block.location)
            owners[block.id] = performer
        handles = [Handle(block.id, self._interrupt) for block in script.blocks]
        for handle, performer in zip(handles, performers, strict=True):
            self._accounts.setdefault(handle.id, []).append(_Account(handle, performer, script.warnings))
            self._written_off.discard(handle.id)
        return handles

    def withdraw(self, handles: Sequence[Handle]) -> None:
        for account in self._all():
            if account.handle in handles:
                self._remove(account)

    def excuse(self, amendment: Script) -> None:
        """Its warnings are an interpreter's too."""
        for account in self._all():
            account.read += amendment.warnings

    def hear(self, job: SpeechJob, *, failed: bool) -> None:
        for account in self._accounts.get(job.block, [])[-1:]:
            account.texts[job.behavior] = job.request.text
            account.failed |= failed

    def note(self, feedback: Sequence[Feedback], now: float) -> None:
        """A block that the compiler left out has only a warning, and is given its start and end here."""
        doubted = []
        for message in feedback:
            if isinstance(message, WarningFeedback):
                self._told.append(message)
                name = message.id if message.id in self else message.id.rpartition(":")[0]
                for account in self._accounts.get(name, [])[-1:]:
                    account.warnings.append(message)
                    if message.id == name and not any(message is each for each in account.read):
                        doubted.append(account)
            elif message.block not in self._written_off:
                self._told.append(message)
                for account in self._accounts.get(message.block, [])[:1]:
                    self._follow(account, message)
        for account in doubted:
            if not account.accepted and not account.outcome:
                account.failed = True
                self._force(account, now)

    def take(self) -> list[Feedback]:
        """The feedback for the next frame. Only now do the handles hear, so that no result is ahead of the frames."""
        for account in self._news:
            account.handle._tell(account.outcome)
        told, self._told, self._news = self._told, [], []
        return told

    def fail_all(self, cause: str) -> None:
        for account in self._all():
            self._fail(account, "CANNOT_CREATE_BEHAVIOR", cause)

    def end_all(self, now: float) -> None:
        """For when the compiler will not."""
        for account in self._all():
            self._force(account, now)
            self._written_off.add(account.handle.id)

    def _all(self) -> list[_Account]:
        return [account for accounts in self._accounts.values() for account in accounts]

    def _interrupt(self, handle: Handle) -> None:
        """Another block may have its id by now."""
        if any(account.handle is handle for account in self._accounts.get(handle.id, [])[-1:]):
            self.interrupt(handle.id)

    def _follow(self, account: _Account, message: Feedback) -> None:
        account.accepted = True
        if isinstance(message, BlockProgress) and message.sync == "start":
            account.start = message.global_time
            self._news.append(account)
        elif isinstance(message, BlockProgress):
            self._close(account, message.global_time, message.status or "DONE")
        elif isinstance(message, WordProgress):
            account.reached[message.behavior] = max(message.end, account.reached.get(message.behavior, 0))
        elif isinstance(message, Prediction) and not account.failed:
            length = message.global_end - message.global_start
            if LiveLimit.DURATION < length < math.inf:
                cause = f"a live block may last {LiveLimit.DURATION:g} s, not {length:g} (the block is left out)"
                self._fail(account, "IMPOSSIBLE_TO_SCHEDULE", cause)
                self._stop(message.block)

    def _fail(self, account: _Account, kind: str, cause: str) -> None:
        warning = WarningFeedback(account.handle.id, kind, cause, character=account.character)
        account.failed = True
        account.warnings.append(warning)
        self._told.append(warning)

    def _force(self, account: _Account, now: float) -> None:
        block, character, begun = account.handle.id, account.character, account.start is not None
        if not begun:
            self._told.append(BlockProgress(block, "start", now, character))
        self._told.append(end := BlockProgress(block, "end", now, character, "INTERRUPTED" if begun else "REVOKED"))
        self._follow(account, end)

    def _close(self, account: _Account, now: float, status: Status) -> None:
        self._remove(account)
        spoken = " ".join(_up_to(account.texts.get(name, ""), offset) for name, offset in account.reached.items())
        status, start = "FAILED" if account.failed else status, now if account.start is None else account.start
        account.outcome = Outcome(account.handle.id, status, spoken, start, now, tuple(account.warnings))
        self._news.append(account)

    def _remove(self, account: _Account) -> None:
        block = account.handle.id
        self._accounts[block].remove(account)
        if not self._accounts[block]:
            del self._accounts[block]


def _up_to(text: str, offset: int) -> str:
    """With the punctuation that follows the word."""
    if not any(map(str.isalnum, text[offset:])):
        return text
    while not (text[offset].isalnum() or text[offset].isspace()):
        offset += 1
    return text[:offset]
