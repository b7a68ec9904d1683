from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from app.dice.pools import PoolTooLargeError, successes, throws


@pytest.mark.parametrize(("count", "sides"), [(0, 6), (1, 1), (2, 10), (4, 6)])
def test_chances_match_a_count_of_every_way_the_dice_can_fall(count, sides):
    ways = list(product(range(1, sides + 1), repeat=count))
    alike = Counter(tuple(sorted(faces)) for faces in ways)
    assert dict(throws(count, sides)) == {faces: Fraction(times, len(ways)) for faces, times in alike.items()}
    for need in range(-1, sides + 3):
        scored = Counter(sum(face >= need for face in faces) for faces in ways)
        assert successes(count, sides, need) == tuple(Fraction(scored[k], len(ways)) for k in range(count + 1))


@pytest.mark.parametrize(("count", "sides"), [(17, 6), (2, 360), (10**9, 1)])
def test_a_pool_too_large_to_list_is_refused(count, sides):
    with pytest.raises(PoolTooLargeError):
        throws(count, sides)
