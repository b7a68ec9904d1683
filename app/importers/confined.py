"""Reads a file in a child process, so that no file can take the server's memory or hang it."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter

from app.geometry.shapes import Model
from app.importers.armies.roster import Roster
from app.importers.limits import MAX_MEMORY, MAX_SECONDS, MEGABYTE, ImportProblem
from app.importers.maps.map import Map, Picture
from app.importers.reading import read, read_stand_picture

# On a busy machine a second of work takes several by the clock.
PATIENCE = 4


class _Problem(Model):
    message: str
    too_large: bool


class _Answer(Model):
    found: Annotated[Roster | Map, Field(discriminator="kind")] | None = None
    picture: Picture | None = None
    problem: _Problem | None = None


def read_confined(data: bytes, memory: int = MAX_MEMORY, seconds: int = MAX_SECONDS) -> Roster | Map:
    """As `read`. Blocks until the child has ended."""
    found = _ask("file", data, memory, seconds).found
    assert found is not None
    return found


def stand_picture_confined(data: bytes) -> Picture:
    """As `read_stand_picture`. Blocks until the child has ended."""
    picture = _ask("stand", data, MAX_MEMORY, MAX_SECONDS).picture
    assert picture is not None
    return picture


def _ask(job: str, data: bytes, memory: int, seconds: int) -> _Answer:
    # The child runs this very package, whatever the current folder holds. BLAS would reserve memory for each core.
    path = os.pathsep.join(filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]))
    environment = os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
    command = [sys.executable, "-P", "-m", __name__, job, str(memory), str(seconds)]
    try:
        child = subprocess.run(
            command, input=data, capture_output=True, env=environment, timeout=PATIENCE * seconds, check=False
        )
    except subprocess.TimeoutExpired:
        raise _too_much(memory, seconds) from None
    if child.returncode < 0:
        raise _too_much(memory, seconds)
    if child.returncode:
        raise RuntimeError(f"The file reader failed:\n{child.stderr.decode(errors='replace')[-4000:]}")
    answer = TypeAdapter(_Answer).validate_json(child.stdout)
    if answer.problem:
        raise ImportProblem(answer.problem.message, too_large=answer.problem.too_large)
    return answer


def _too_much(memory: int, seconds: int) -> ImportProblem:
    most = f"{memory // MEGABYTE:,} MB of memory or {seconds} seconds"
    return ImportProblem(f"Reading this file takes more than {most}. Save a smaller one.", too_large=True)


def _confine(memory: int, seconds: int) -> None:
    """Windows has no such limits, and macOS none on memory. A lower limit that is already set stays."""
    if sys.platform == "win32":
        return
    import resource

    for limit, most in ((resource.RLIMIT_AS, memory), (resource.RLIMIT_CPU, seconds), (resource.RLIMIT_CORE, 0)):
        lowest = min(it for it in (most, *resource.getrlimit(limit)) if it != resource.RLIM_INFINITY)
        with suppress(ValueError, OSError):
            resource.setrlimit(limit, (lowest, lowest))


def _answer(job: str, memory: int, seconds: int) -> str:
    _confine(memory, seconds)
    try:
        data = sys.stdin.buffer.read()
        answer = _Answer(picture=read_stand_picture(data)) if job == "stand" else _Answer(found=read(data))
        return answer.model_dump_json()
    except ImportProblem as refused:
        problem = _Problem(message=refused.message, too_large=refused.too_large)
    except MemoryError:
        problem = _Problem(message=_too_much(memory, seconds).message, too_large=True)
    return _Answer(problem=problem).model_dump_json()


if __name__ == "__main__":
    sys.stdout.buffer.write(_answer(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])).encode())
