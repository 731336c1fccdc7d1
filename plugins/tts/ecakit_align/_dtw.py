"""Dynamic time warping in a moving window, so that memory does not grow with the square of the length."""

import numpy as np
from numpy.typing import NDArray

from ecakit_align._signal import Floats

# Frames of the recording that are matched at once. The first half is kept, and the second makes sure of it.
WINDOW = 2000
# Frames of the reference that a window may use up: speech at more than twice eSpeak's pace.
_REACH = 5000
# Added to the distance, which is 0 to 2, for a step that advances only one of the two.
_DETOUR = 0.15
_BOTH, _RECORDING, _REFERENCE = range(3)


def warp(recording: Floats, reference: Floats) -> tuple[NDArray[np.float64], float]:
    """Where in the recording each frame of the reference starts and the last one ends, and their mean distance.

    Both are (frames, features), with rows of unit length.
    """
    sums, counts = np.zeros(len(reference)), np.zeros(len(reference))
    row = column = 0
    distance = 0.0
    while row < len(recording):
        is_last = len(recording) - row <= WINDOW
        left = len(reference) - column
        # The last window has to take all that is left, however much too long the transcript is.
        chosen = column + np.linspace(0, (left if is_last else min(left, _REACH)) - 1, min(left, _REACH)).astype(int)
        rows, columns = _best_path(recording[row : row + WINDOW], reference[chosen], to_the_end=is_last)
        rows, columns = rows + row, chosen[columns]
        row = len(recording) if is_last else row + WINDOW // 2
        kept = int(np.searchsorted(rows, row))
        column = int(columns[min(kept, len(columns) - 1)])
        rows, columns = rows[:kept], columns[:kept]
        distance += float((1 - (recording[rows] * reference[columns]).sum(axis=1)).sum())
        # A frame that several of the reference's share is divided between them, so that none gets no time.
        shares = 1 / np.bincount(rows - rows[0])[rows - rows[0]]
        np.add.at(sums, columns, shares)
        np.add.at(counts, columns, 1)
    return np.concatenate([[0], np.cumsum(sums)]), distance / float(counts.sum())


def _best_path(recording: Floats, reference: Floats, to_the_end: bool) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    steps = np.empty((len(recording), len(reference)), np.int8)
    # The cheapest way to each column of the row before, after a place for the start.
    costs = np.full(len(reference) + 1, np.inf)
    costs[0] = 0
    for row, frame in enumerate(recording):
        distances = 1 - np.einsum("ij,j->i", reference, frame).astype(np.float64)
        # A diagonal step counts twice, so that every path to a cell has the same total weight.
        diagonal, upright = costs[:-1] + 2 * distances, costs[1:] + distances + _DETOUR
        along = np.cumsum(distances + _DETOUR)
        entering = np.minimum(diagonal, upright) - along
        best = np.minimum.accumulate(entering)
        steps[row] = np.where(best < entering, _REFERENCE, np.where(upright < diagonal, _RECORDING, _BOTH))
        costs[0], costs[1:] = np.inf, best + along
    row, column = len(recording) - 1, len(reference) - 1
    if not to_the_end:
        column = int(np.argmin(costs[1:] / (len(recording) + np.arange(1, len(reference) + 1))))
    path = []
    while row >= 0:
        path.append((row, column))
        step = int(steps[row, column])
        row, column = row - (step != _REFERENCE), column - (step != _RECORDING)
    rows, columns = np.array(path[::-1]).T
    return rows, columns
