"""Following every block to its end, so that whoever waits for one is always answered."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, cast

from ecakit._live import limits
from ecakit._live.results import Handle, Outcome, Status
from ecakit_core.behavior import Script
from ecakit_core.feedback import BlockProgress, Feedback, Prediction, WarningFeedback
from ecakit_core.plugin import SpeechJob


@dataclass(slots=True)
class _Account:
    """`texts` are those of the speeches that have come, and `reached` the offsets up to which they have been said."""

    handle: Handle
    character: str | None
    read: tuple[WarningFeedback, ...]
    accepted: bool = False
    failed: bool = False
    start: float | None = None
    texts: dict[str, str] = field(default_factory=dict)
    reached: dict[str, int] = field(default_factory=dict)
    warnings: list[WarningFeedback] = field(default_factory=list)


class Ledger:
    """A block that replaces one of the same id has its account behind the other's."""

    def __init__(self, interrupt: Callable[[str], None]) -> None:
        self._interrupt = interrupt
        self._accounts: dict[str, list[_Account]] = {}

    def __len__(self) -> int:
        return sum(map(len, self._accounts.values()))

    def __contains__(self, block: str) -> bool:
        return block in self._accounts

    def open(self, script: Script) -> list[Handle]:
        accounts = [_Account(Handle(b.id, self._interrupt), b.character, script.warnings) for b in script.blocks]
        for account in accounts:
            self._accounts.setdefault(account.handle.id, []).append(account)
        return [account.handle for account in accounts]

    def withdraw(self, handles: Sequence[Handle]) -> None:
        for account in [each for each in self._all() if each.handle in handles]:
            self._remove(account)

    def hear(self, job: SpeechJob, *, failed: bool) -> None:
        for account in self._accounts.get(job.block, [])[-1:]:
            account.texts[job.behavior] = job.request.text
            account.failed |= failed

    def note(self, feedback: Sequence[Feedback], now: float) -> list[Feedback]:
        """The feedback, with a start and an end added for each block that the compiler left out."""
        told, doubted = list(feedback), []
        for message in feedback:
            if isinstance(message, WarningFeedback):
                name = message.id if message.id in self else message.id.rpartition(":")[0]
                for account in self._accounts.get(name, [])[-1:]:
                    account.warnings.append(message)
                    if message.id == name and not any(message is each for each in account.read):
                        doubted.append(account)
            elif accounts := self._accounts.get(getattr(message, "block", "")):
                told += self._follow(accounts[0], message)
        for account in doubted:
            if not account.accepted and account.handle.outcome is None:
                told += self._force(account, now, failed=True)
        return told

    def end_all(self, now: float, cause: str | None = None) -> list[Feedback]:
        """For when the compiler will not. With a `cause` they have failed."""
        told: list[Feedback] = []
        for account in list(self._all()):
            if cause:
                told.append(warning := WarningFeedback(account.handle.id, "CANNOT_CREATE_BEHAVIOR", cause))
                account.warnings.append(warning)
            told += self._force(account, now, failed=bool(cause))
        return told

    def _all(self) -> Iterator[_Account]:
        return (account for accounts in self._accounts.values() for account in accounts)

    def _follow(self, account: _Account, message: Feedback) -> Iterator[Feedback]:
        account.accepted = True
        if isinstance(message, BlockProgress) and message.sync == "start":
            account.start = message.global_time
            account.handle._began.set()
        elif isinstance(message, BlockProgress) and message.sync == "end":
            self._close(account, message.global_time, cast(Status, getattr(message, "status", None) or "DONE"))
        elif type(message).__name__ == "WordProgress":
            word = cast(Any, message)
            account.reached[word.behavior] = max(word.end, account.reached.get(word.behavior, 0))
        elif isinstance(message, Prediction) and not account.failed:
            if limits.DURATION < (length := message.global_end - message.global_start) < float("inf"):
                cause = f"a live block may last {limits.DURATION:g} s, not {length:g} (the block is left out)"
                account.failed = True
                account.warnings.append(warning := WarningFeedback(message.block, "IMPOSSIBLE_TO_SCHEDULE", cause))
                self._interrupt(message.block)
                yield warning

    def _force(self, account: _Account, now: float, *, failed: bool) -> list[Feedback]:
        block, character = account.handle.id, account.character
        status: Status = "REVOKED" if account.start is None else "INTERRUPTED"
        told: list[Feedback] = [BlockProgress(block, "start", now, character)] if account.start is None else []
        account.failed |= failed
        self._close(account, now, status)
        more: Any = {"status": status} if any(each.name == "status" for each in fields(BlockProgress)) else {}
        return [*told, BlockProgress(block, "end", now, character, **more)]

    def _close(self, account: _Account, now: float, status: Status) -> None:
        self._remove(account)
        handle, start = account.handle, now if account.start is None else account.start
        spoken = " ".join(_up_to(account.texts.get(name, ""), offset) for name, offset in account.reached.items())
        status = "FAILED" if account.failed else status
        handle._outcome = Outcome(handle.id, status, spoken, start, now, tuple(account.warnings))
        handle._began.set()
        handle._ended.set()

    def _remove(self, account: _Account) -> None:
        block = account.handle.id
        self._accounts[block] = [each for each in self._accounts[block] if each is not account]
        if not self._accounts[block]:
            del self._accounts[block]


def _up_to(text: str, offset: int) -> str:
    """With the punctuation that follows the word."""
    while offset < len(text) and not text[offset].isalnum():
        if text[offset].isspace() and any(map(str.isalnum, text[offset:])):
            break
        offset += 1
    return text[:offset]
