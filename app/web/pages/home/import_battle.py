"""Importing a battle from the home page."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import APIRouter, Request

from app.battle.model.seats import TRUTH, Seat
from app.core.refusal import malformed
from app.core.values import Id
from app.live.files.export_file import prepare_in_sandbox
from app.store import battles
from app.web.access import AnyVisitor, player_name
from app.web.json_files import read_in_turn
from app.web.pages.join import Arrival, seat_visitor
from app.web.services import Server

router = APIRouter()

# By the random ticket that its browser chose, the file in which an import under way notes its progress.
_under_way: dict[str, Path] = {}


@contextmanager
def _progress_file(ticket: str) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        _under_way[ticket] = Path(folder, "progress")
        try:
            yield _under_way[ticket]
        finally:
            del _under_way[ticket]


@router.get("/import-progress/{ticket}")
def import_progress(ticket: Id) -> float | None:
    """The share of the file's actions that has been checked. Null before the first, or if another process has it."""
    with suppress(KeyError, IndexError, OSError):
        return float(_under_way[ticket].read_text(encoding="ascii").split("\n")[-2])
    return None


@router.post("/battles/import", status_code=201)
async def import_and_sit(
    request: Request, visitor: AnyVisitor, server: Server, seat: Seat, player: str = "", ticket: Id | None = None
) -> Arrival:
    """A battle that is over opens at its replay."""
    visitor.check_may_create()
    name = player_name(player) if player.strip() else None

    def take_in(data: bytes) -> Arrival:
        with _progress_file(ticket or "") as progress:
            battle = prepare_in_sandbox(data, progress=progress)
        if seat == TRUTH and not battle.referee:
            raise malformed("That battle has no referee. Choose a side.")
        if seat in battle.computer:
            raise malformed("The computer plays that side in that battle. Choose another seat.")
        address = seat_visitor(visitor, battles.store(server.database, battle).seats[seat], name).address
        return Arrival(address=f"{address}/replay" if battle.summary["finished"] else address)

    return await read_in_turn(request, take_in)
