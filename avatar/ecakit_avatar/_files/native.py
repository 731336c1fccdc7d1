"""Compiled readers, run in a process of their own: a damaged file can make them crash or take all memory."""

import os
import sys
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, TypeVar

from ecakit_avatar._files.reading import Reading
from ecakit_core.errors import PluginError
from ecakit_core.hosting import Host

# Seconds for one call. The largest files take about twenty on a slow machine.
_PATIENCE = 300.0
# Bytes that the process may ask for.
_MOST_MEMORY = 4 << 30

_Result = TypeVar("_Result")


def run_native(
    reading: Reading, package: str, what: str, function: Callable[..., _Result], *arguments: object
) -> _Result:
    """`function(*arguments)`, which needs `package` to read `what`."""
    if find_spec(package) is None:
        raise reading.error(f'reading {what} needs the package {package}; run: pip install "ecakit[models]"')
    try:
        with Host(f"{__name__}:Confined", name="its reader") as host:
            result: _Result = host.call("run", function, *arguments, timeout=_PATIENCE)
            return result
    except PluginError as error:
        raise reading.damaged(f"{what} cannot be read ({' '.join(str(error).split())[:160]})") from error


class Confined:
    def __init__(self) -> None:
        if sys.platform == "linux":
            import resource

            allowed = [limit for limit in resource.getrlimit(resource.RLIMIT_DATA) if limit != resource.RLIM_INFINITY]
            resource.setrlimit(resource.RLIMIT_DATA, (min([_MOST_MEMORY, *allowed]),) * 2)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    def run(self, function: Callable[..., Any], *arguments: object) -> Any:
        return function(*arguments)

    def close(self) -> None:
        """Leave at once: after a damaged file, a reader's objects may not survive being tidied up."""
        os._exit(0)
