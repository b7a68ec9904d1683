"""Garbage collection stops every thread, for seconds if it looks at all that 1,000 battles hold.

So whatever survives one collection is frozen, and left out of the next. Reference counts still free it, unless it is
in a cycle. Those few wait for a full collection in a quiet minute, or after a day with none, for memory to double.
"""

import gc
import sys
import time
from collections.abc import Callable, Sized

MINUTE, HOUR, DAY = 60, 3600, 86_400


def collect_garbage(requests: Sized, last_command: Callable[[], float]) -> None:
    gc.set_threshold(20_000)
    began, blocks = time.monotonic(), sys.getallocatedblocks()
    while True:
        gc.freeze()
        # A page that is being rendered is full of cycles, so wait a little for a gap between requests.
        for _ in range(8):
            time.sleep(0.05)
            if not requests:
                break
        now = time.monotonic()
        is_quiet = now > began + HOUR and now > last_command() + MINUTE
        if is_full := is_quiet or (now > began + DAY and sys.getallocatedblocks() > 2 * blocks):
            gc.unfreeze()
        gc.collect()
        if is_full:
            began, blocks = now, sys.getallocatedblocks()
