"""The games played so far, one to a line, and the tables that they give."""

import statistics
from collections.abc import Iterator, Sequence
from pathlib import Path

from app.battle.model.seats import Side
from app.computer.levels import LEVELS
from app.computer.results import likely_range
from app.core.model import Value

# The level that is measured, and its opponent.
MATCHES = {
    "balance": ("regular", "regular"),
    "veteran": ("veteran", "regular"),
    "recruit": ("regular", "recruit"),
    "script": ("regular", "script"),
    "random": ("regular", "random"),
}
# The systems whose games set the computer's weights.
TUNED_ON = (
    "40k-advanced",
    "cannonade",
    "dispersion",
    "dragon-fire",
    "fire-plan",
    "grimdark-future",
    "gunner-dice",
    "hail-of-fire",
    "rogue-trader",
    "shell-gun",
    "siege-engines",
    "split-battery",
    "standing-barrage",
)


class Game(Value):
    system: str
    scenario: str
    match: str
    number: int
    # The side that the measured level played.
    side: Side
    winner: Side | None
    losses: dict[Side, int]
    # Milliseconds of CPU time: for the whole game, and for each turn of each level.
    took: int
    thinking: dict[str, list[int]]
    faults: list[str]

    @property
    def score(self) -> float:
        """The measured level's, or Red's when a level plays itself."""
        return 0.5 if self.winner is None else float(self.winner == ("red" if self.match == "balance" else self.side))


def read(record: Path) -> list[Game]:
    return [Game.model_validate_json(it) for it in record.read_text().splitlines()] if record.exists() else []


def add(record: Path, game: Game) -> None:
    with record.open("a") as file:
        file.write(game.model_dump_json() + "\n")


def tables(games: Sequence[Game]) -> Iterator[str]:
    """Lines of Markdown."""
    yield "| Wins | All | 95% range | Scenarios tuned on | The others |\n|---|--:|--:|--:|--:|"
    for match, (own, other) in MATCHES.items():
        if own != other and (played := [it for it in games if it.match == match]):
            low, high = likely_range(sum(it.score for it in played), len(played))
            tuned, rest = ([it for it in played if (it.system in TUNED_ON) == among] for among in (True, False))
            yield _row(
                f"`{own}` against `{other}`", _rate(played), f"{low:.0%} to {high:.0%}", _rate(tuned), _rate(rest)
            )
    yield f"\n{_row('Scenario', *MATCHES)}\n|---{'|--:' * len(MATCHES)}|"
    for scenario in sorted({it.scenario for it in games}):
        played = [it for it in games if it.scenario == scenario]
        yield _row(f"`{scenario}`", *(_rate([it for it in played if it.match == match]) for match in MATCHES))
    yield "\n| Level | Turns | Median | 95% under | Longest | In |\n|---|--:|--:|--:|--:|---|"
    for level in LEVELS:
        if turns := sorted((took, it.scenario) for it in games for took in it.thinking.get(level, ())):
            times = (f"{turns[int(share * (len(turns) - 1))][0] / 1000:.2f} s" for share in (0.5, 0.95, 1))
            yield _row(f"`{level}`", f"{len(turns):,}", *times, f"`{turns[-1][1]}`")
    faults = [f"{it.scenario}, {it.match} {it.number} as {it.side}: {fault}" for it in games for fault in it.faults]
    yield f"\n{len(games):,} games took {sum(it.took for it in games) / 1000:.0f} s, and drew {len(faults)} warnings."
    yield from faults


def _rate(games: Sequence[Game]) -> str:
    scores = [it.score for it in games]
    return f"{statistics.mean(scores):.0%} of {len(scores)}" if scores else ""


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
