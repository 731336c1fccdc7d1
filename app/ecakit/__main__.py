"""`ecakit` and `python -m ecakit`. It heeds Ctrl-C before it imports the command, which takes a moment."""

import signal

from ecakit._stopping import stoppable


def main() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # While Python shuts down, an exception would be a traceback.
    with stoppable():
        from ecakit import _cli

        _cli.main()


if __name__ == "__main__":
    main()
