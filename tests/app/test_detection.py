"""Which language a script is taken to be in, whatever a language model puts round it."""

import pytest

from ecakit._scripts import ScriptReader
from ecakit._settings import Settings
from ecakit_registry import Registry

REGISTRY = Registry()
WRAPPINGS = (
    "<think>A <speech> will do.</think>\n```xml\n{}\n```",
    "Here is a <speech> for you:\n\n```\n{}\n```\nEnjoy!",
)


@pytest.mark.parametrize("name", [name for name in REGISTRY.names("interpreter") if name not in ("text", "calls")])
@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_a_fenced_script_means_what_the_bare_one_does(name, wrapping):
    samples = REGISTRY.interpreter(name).samples()
    script = next(text for key, text in samples.items() if text.startswith("<") and not key.startswith("error"))
    bare, wrapped = (ScriptReader(REGISTRY, Settings()).read(text) for text in (script, wrapping.format(script)))
    assert wrapped.blocks == bare.blocks
    assert any(block.behaviors for block in bare.blocks)
