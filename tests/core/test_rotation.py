import numpy as np
import pytest

from ecakit_core.rotation import cross, multiply


@pytest.mark.parametrize("kind", [np.float32, np.float64])
@pytest.mark.parametrize(("function", "width"), [(multiply, 4), (cross, 3)])
def test_a_row_has_the_same_bits_alone_and_in_bulk(function, width, kind):
    a, b = np.random.default_rng(0).normal(size=(2, 1000, width)).astype(kind)
    together, alone = function(a, b), np.array(list(map(function, a, b)))
    assert together.dtype == alone.dtype == kind
    assert np.array_equal(together, alone)
    assert np.array_equal(together[:50], function(a[:50], b[:50]))
