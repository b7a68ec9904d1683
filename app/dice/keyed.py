"""Dice that nobody can foresee without the seed, and anybody can check with it."""

import hashlib
import hmac
import struct
from collections.abc import Iterator, Sequence
from itertools import count as counting
from itertools import islice

_WORD = 2**32


def commitment(seed: str) -> str:
    """SHA-256 of the seed's UTF-8 bytes, in hex: published first, so that the seed cannot be changed later."""
    return hashlib.sha256(seed.encode()).hexdigest()


def keyed_faces(seed: str, nonces: Sequence[str], stream: str, counter: int, count: int, sides: int) -> tuple[int, ...]:
    """The faces of one throw. Old battles are verified by this method, so it must never change.

    1. List these texts, with numbers in decimal: "dangerclose-dice-1", the number of nonces, each nonce in
       order, the stream, the counter, the number of sides, and a block number that starts at 0.
    2. Write each as a netstring and join them: its length in UTF-8 bytes in decimal, ":", the bytes, ",".
    3. Take the HMAC-SHA256 of that, keyed with the seed's UTF-8 bytes, and read it as eight unsigned 32-bit
       big-endian words.
    4. Skip any word that is not below 2**32 - 2**32 % sides, which would favour low faces. Each other word
       gives the face word % sides + 1.
    5. Go on with block 1, 2, ... until there are `count` faces.

    For example, with no nonces, stream "open", counter 7 and six sides, the first message is
    `18:dangerclose-dice-1,1:0,4:open,1:7,1:6,1:0,`.
    """
    if count < 0 or not 1 <= sides <= _WORD:
        raise ValueError(f"Cannot throw {count} dice of {sides} sides.")
    fair = _WORD - _WORD % sides
    words = _words(seed, ("dangerclose-dice-1", str(len(nonces)), *nonces, stream, str(counter), str(sides)))
    return tuple(islice((word % sides + 1 for word in words if word < fair), count))


def _words(seed: str, texts: Sequence[str]) -> Iterator[int]:
    for block in counting():
        fields = (text.encode() for text in (*texts, str(block)))
        message = b"".join(b"%d:%b," % (len(field), field) for field in fields)
        yield from struct.unpack(">8I", hmac.digest(seed.encode(), message, "sha256"))
