"""How the library tells its user of things that are not errors."""

import logging

from ecakit_core.feedback import WarningFeedback

STRICT = "stopped, because in strict mode a warning is a failure"

_log = logging.getLogger("ecakit")


class Reporter:
    """Logs to `ecakit`, which Python prints on standard error unless logging is set up. The command overrides it."""

    def notice(self, message: str) -> None:
        """A wait or a fallback, such as a download."""
        _log.warning("%s", message)

    def warning(self, warning: WarningFeedback) -> None:
        _log.warning("%s", warning)

    def progress(self, done: float, total: float) -> None:
        """The total may grow on the way. A program that calls the library is not shown progress."""
