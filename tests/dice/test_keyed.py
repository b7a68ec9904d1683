from collections import Counter

import pytest

from app.dice.keyed import commitment, keyed_faces

# printf '%s' '18:dangerclose-dice-1,1:0,4:open,1:7,1:6,1:0,' | openssl dgst -sha256 -hmac seed
FIRST_BLOCK = "319f22a25c5a4ebbfff638e6b510a7af7d2239733f68243a6de04cd3d42dd994"


def test_faces_follow_the_published_method():
    words = [int(FIRST_BLOCK[at : at + 8], 16) for at in range(0, 64, 8)]
    assert keyed_faces("seed", [], "open", 7, 20, 6)[:8] == tuple(word % 6 + 1 for word in words)


def test_the_commitment_is_plain_sha256():
    assert commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_every_input_changes_the_roll_and_none_can_pass_for_another():
    inputs = [
        ("s", ["ab"], "x", 1),
        ("t", ["ab"], "x", 1),
        ("s", ["a", "b"], "x", 1),
        ("s", ["b", "a"], "x", 1),
        ("s", ["a,1:b"], "x", 1),
        ("s", ["ab", ""], "x", 1),
        ("s", ["a"], "bx", 1),
        ("s", ["ab"], "x", 11),
        ("s", ["ab"], "x1", 1),
    ]
    assert len({keyed_faces(*given, 30, 6) for given in inputs}) == len(inputs)


def test_each_face_comes_up_as_often_as_the_others():
    seen = Counter(keyed_faces("seed", [], "open", 0, 60_000, 6))
    assert sorted(seen) == [1, 2, 3, 4, 5, 6]
    assert all(abs(times - 10_000) < 400 for times in seen.values())


def test_words_that_would_favour_low_faces_are_skipped():
    # Without skipping, the lowest third of this die's faces would come up half the time.
    faces = keyed_faces("seed", [], "open", 0, 6000, 3 * 2**30)
    assert sum(face <= 2**30 for face in faces) == pytest.approx(2000, abs=150)


def test_a_die_needs_a_side():
    with pytest.raises(ValueError, match="0 sides"):
        keyed_faces("seed", [], "open", 0, 1, 0)
