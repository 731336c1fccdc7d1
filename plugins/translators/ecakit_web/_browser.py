"""Opening the page: in a Chromium of our own, which may start sound unasked, or else in the user's browser."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import webbrowser
from contextlib import suppress

from ecakit_core.errors import OutputError
from ecakit_core.plugin import Output
from ecakit_web._chromium import find_chromium

_FLAGS = (
    "--autoplay-policy=no-user-gesture-required",
    "--no-first-run",
    "--no-default-browser-check",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-extensions",
    "--disable-sync",
    # A new profile would otherwise ask for the user's keyring.
    "--password-store=basic",
    "--use-mock-keychain",
    # Draws without a graphics card too. This browser only ever shows our page.
    "--enable-unsafe-swiftshader",
)
# Containers, where this mostly runs, allow no sandbox.
_HEADLESS = ("--headless", "--no-sandbox", "--mute-audio", "--disable-dev-shm-usage", "--disable-gpu")
# Seconds for Chromium to end when asked.
_GRACE = 5.0
# Its input closes when this process dies, however that happens, and it then ends Chromium's group.
_WARDEN = "read _; kill -s KILL -- -{}"


class Browser:
    def __init__(self, address: str, output: Output) -> None:
        self._address, self._window = address, output.window
        self._process: subprocess.Popen[bytes] | None = None
        self._warden: subprocess.Popen[bytes] | None = None
        self._profile: tempfile.TemporaryDirectory[str] | None = None
        chromium = find_chromium()
        if not output.window:
            if chromium is None:
                raise OutputError('without a window, the translator "web" needs Chromium, Chrome or Edge on the PATH')
            self._launch(chromium, *_HEADLESS, address)
        elif chromium and _has_display() and not os.environ.get("BROWSER"):
            as_root = ["--no-sandbox"] if sys.platform == "linux" and os.geteuid() == 0 else []
            self._launch(chromium, *as_root, f"--app={address}", "--window-size={},{}".format(*output.size))
        else:
            self._ask_the_system()

    def check(self) -> bool:
        """False once the user has closed our Chromium. One that fails to start gives way to the user's browser."""
        if self._process is None or (status := self._process.poll()) is None:
            return True
        self._process = None
        self._dismiss_warden()
        if not self._window:
            raise OutputError(f"headless Chromium ended with status {status}; check that it starts: chromium --version")
        if status:
            self._ask_the_system()
        return status != 0

    def close(self) -> None:
        self._dismiss_warden()
        if self._process is not None:
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_GRACE)
            if sys.platform != "win32":  # Its children outlive it a moment, and would write to the profile again.
                with suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()
        if self._profile is not None:
            self._profile.cleanup()

    def _launch(self, chromium: str, *arguments: str) -> None:
        self._profile = tempfile.TemporaryDirectory(prefix="ecakit-web-", ignore_cleanup_errors=True)
        command = [chromium, *_FLAGS, f"--user-data-dir={self._profile.name}", *arguments]
        nowhere = subprocess.DEVNULL
        self._process = subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
        if sys.platform != "win32":
            watch = ["/bin/sh", "-c", _WARDEN.format(self._process.pid)]
            self._warden = subprocess.Popen(watch, stdin=subprocess.PIPE, stderr=nowhere, start_new_session=True)

    def _dismiss_warden(self) -> None:
        if self._warden is not None:
            with self._warden:
                self._warden.kill()
            self._warden = None

    def _ask_the_system(self) -> None:
        # Without a display it would pick a text browser. Some browsers return only when they are closed.
        if _has_display() or os.environ.get("BROWSER"):
            threading.Thread(target=webbrowser.open, args=(self._address,), daemon=True).start()


def _has_display() -> bool:
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
