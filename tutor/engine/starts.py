"""Ways to pick the k objects on which the centroids start."""

import numpy as np

from tutor.engine.arrays import Floats
from tutor.engine.measures import squares


def drawn(data: Floats, k: int, seed: int, favour_far: bool) -> list[int]:
    """Draw k objects, no two at the same point.

    With `favour_far` this is k-means++: an object's chance grows with its squared distance to the
    nearest one drawn so far.
    """
    random = np.random.default_rng(seed)
    picks = [int(random.integers(len(data)))]
    gaps = squares(data - data[picks[0]])
    while len(picks) < k:
        chances = gaps if favour_far else np.sign(gaps)
        picks.append(int(random.choice(len(data), p=chances / chances.sum())))
        gaps = np.minimum(gaps, squares(data - data[picks[-1]]))
    return picks
