"""What stays in the server's memory as battles come, are played and go: python -m benchmarks.server.churn"""

import gc
import signal
import sys
import time
from contextlib import ExitStack

from benchmarks.long_game import OPERATIONS, LongGame
from benchmarks.server.harness import SERVE, megabytes, options, serving

SOCKETS = 4
# The server, which also collects everything when it is sent a signal.
_PROBED = (*SERVE[:2], f"import benchmarks.server.churn as it; it.listen(); {SERVE[2]}", *SERVE[3:])


def listen() -> None:
    def collect_all(*_: object) -> None:
        blocks, began = sys.getallocatedblocks(), time.thread_time()
        gc.unfreeze()
        gc.collect()
        gc.freeze()
        ms, freed = 1000 * (time.thread_time() - began), blocks - sys.getallocatedblocks()
        print(f"  A full collection took {ms:.0f} ms of CPU, and freed {freed:,} of {blocks:,} blocks", file=sys.stderr)

    signal.signal(signal.SIGUSR1, collect_all)


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--waves", type=int, default=6)
    parser.add_argument("--battles", type=int, default=20, help="in each wave")
    given = parser.parse_args()
    with serving(given.database, _PROBED, DANGERCLOSE_IDLE_SECONDS="1") as server:
        for wave in range(1, given.waves + 1):
            with ExitStack() as sockets:
                for number in range(given.battles):
                    game = LongGame(server, 1, double_blind=number % 2 == 0, actions=20)
                    for _ in range(SOCKETS):
                        sockets.enter_context(game.socket())
                    for operation in OPERATIONS.values():
                        operation.run(game, game.move()[-1])
            time.sleep(3)
            print(f"After {wave * given.battles} battles: {megabytes(server.process.pid):.1f} MB", flush=True)
            # The first frees what starting up left. The last frees all that the battles since have left.
            if wave in (1, given.waves):
                server.process.send_signal(signal.SIGUSR1)
                time.sleep(3)


if __name__ == "__main__":
    main()
