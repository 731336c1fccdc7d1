"""Making a wrong plugin out of a right one."""

from dataclasses import replace

from ecakit_registry import Registry


class Wrapper:
    """Passes on every call that a subclass does not take itself."""

    def __init__(self, inner):
        self.inner = inner

    def __getattr__(self, name):
        return getattr(self.inner, name)


def wrapped(kind, name, wrapper, **changes):
    plugin = getattr(Registry(), kind)(name)
    return replace(plugin, factory=lambda *arguments: wrapper(plugin.factory(*arguments)), **changes)


def altered(kind, name, method, alter, **changes):
    """The plugin, with each result of one method passed through `alter`."""

    def call(self, *arguments):
        return alter(getattr(self.inner, method)(*arguments))

    return wrapped(kind, name, type("Altered", (Wrapper,), {method: call}), **changes)
