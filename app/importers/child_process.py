"""A child process with capped memory and time, which turns bytes into an answer."""

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import ConfigDict

from app.core.model import Model
from app.core.refusal import Code, Refusal
from app.importers.limits import MEGABYTE, ImportProblem

T = TypeVar("T")

# On a busy machine a second of work takes several by the clock.
PATIENCE = 4
_OUT_OF_MEMORY = 3
# Pydantic's Rust code panics with this in place of raising MemoryError.
_RUST_OUT_OF_MEMORY = b"PyObject pointer is null"
# BLAS would reserve memory for each core, and Rust hangs if it has no memory to print a backtrace with.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1", "RUST_BACKTRACE": "0"}
# Nearly all that the child makes lives until it ends, so looking for garbage would only waste a third of its time.
_RUN = "import gc, runpy; gc.set_threshold(5_000_000); runpy.run_module({!r}, run_name='__main__', alter_sys=True)"


class OverLimit(Exception):
    """The child ran out of memory or time. The text names both limits."""

    def __init__(self, memory: int, seconds: int) -> None:
        super().__init__(f"{memory // MEGABYTE:,} MB of memory or {seconds} seconds")


class Answer(Model, Generic[T]):
    """What the child read, or why it would not."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    value: T | None = None
    refusal: tuple[Code, str] | None = None
    # The message, and whether the file is too large.
    problem: tuple[str, bool] | None = None


def run_child(
    module: str, answer: type[Answer[T]], data: bytes, memory: int, seconds: int, arguments: Sequence[str] = ()
) -> T:
    """Runs a module whose main calls `confine`, and blocks until it has ended. The child's refusal is raised here."""
    given = answer.model_validate_json(_output(module, arguments, data, memory, seconds))
    if given.refusal:
        raise Refusal(*given.refusal)
    if given.problem:
        raise ImportProblem(given.problem[0], too_large=given.problem[1])
    assert given.value is not None
    return given.value


def _output(module: str, arguments: Sequence[str], data: bytes, memory: int, seconds: int) -> bytes:
    # The child runs this very package, whatever the current folder holds.
    path = os.pathsep.join(filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]))
    environment = os.environ | _ENVIRONMENT | {"PYTHONPATH": path}
    command = [sys.executable, "-P", "-c", _RUN.format(module), str(memory), str(seconds), *arguments]
    try:
        child = subprocess.run(
            command, input=data, capture_output=True, env=environment, timeout=PATIENCE * seconds, check=False
        )
    except subprocess.TimeoutExpired:
        raise OverLimit(memory, seconds) from None
    if child.returncode < 0 or child.returncode == _OUT_OF_MEMORY or _RUST_OUT_OF_MEMORY in child.stderr:
        raise OverLimit(memory, seconds)
    if child.returncode:
        raise RuntimeError(f"The file reader failed:\n{child.stderr.decode(errors='replace')[-4000:]}")
    return child.stdout


def confine(answer: type[Answer[T]], read: Callable[[bytes], T]) -> None:
    """In the child: calls `read` with the data, within the limits."""
    memory, seconds = sys.argv[1:3]
    _set_limits(int(memory), int(seconds))
    try:
        try:
            given = answer(value=read(sys.stdin.buffer.read()))
        except Refusal as refusal:
            given = answer(refusal=(refusal.code, refusal.message))
        except ImportProblem as problem:
            given = answer(problem=(problem.message, problem.too_large))
        sys.stdout.buffer.write(given.model_dump_json().encode())
        sys.stdout.buffer.flush()
    except MemoryError:
        os._exit(_OUT_OF_MEMORY)
    # Taking the interpreter down in good order is slow, and serves nobody.
    os._exit(0)


def _set_limits(memory: int, seconds: int) -> None:
    """Windows has no such limits, and macOS none on memory. A lower limit that is already set stays."""
    if sys.platform == "win32":
        return
    import resource

    for limit, most in ((resource.RLIMIT_AS, memory), (resource.RLIMIT_CPU, seconds), (resource.RLIMIT_CORE, 0)):
        lowest = min(it for it in (most, *resource.getrlimit(limit)) if it != resource.RLIM_INFINITY)
        with suppress(ValueError, OSError):
            resource.setrlimit(limit, (lowest, lowest))
