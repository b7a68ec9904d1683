"""The server's memory as battles come, are played and go: python -m benchmarks.server_churn"""

import time
from contextlib import ExitStack

from benchmarks.long_game import OPERATIONS, LongGame
from benchmarks.server_harness import megabytes, options, serving

SOCKETS = 4


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--waves", type=int, default=8)
    parser.add_argument("--battles", type=int, default=20, help="in each wave")
    given = parser.parse_args()
    with serving(given.database, DANGERCLOSE_IDLE_SECONDS="1") as server:
        for wave in range(1, given.waves + 1):
            with ExitStack() as sockets:
                for number in range(given.battles):
                    game = LongGame(server, 1, double_blind=number % 2 == 0, actions=20)
                    for _ in range(SOCKETS):
                        sockets.enter_context(game.socket())
                    for operation in OPERATIONS.values():
                        operation.run(game, game.move()[-1])
            time.sleep(2.5)
            done, memory = wave * given.battles, megabytes(server.process.pid)
            print(f"After {done} battles and {done * SOCKETS} sockets: {memory:.1f} MB", flush=True)


if __name__ == "__main__":
    main()
