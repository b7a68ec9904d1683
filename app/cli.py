"""The `dangerclose` command."""

import argparse
import gc
import importlib
import pkgutil
import sys
from collections.abc import Sequence

from app import subcommands
from app.release import release
from app.subcommands import Failure


def main(argv: Sequence[str] | None = None) -> int:
    # Loading the program makes many objects and no garbage, and looking for it would add a tenth to the start.
    gc.set_threshold(50_000)
    parser = argparse.ArgumentParser(prog="dangerclose", description="A virtual tabletop for miniature wargames.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {release()}")
    choices = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(subcommands.__path__):
        if not found.name.startswith("_"):
            module = importlib.import_module(f"{subcommands.__name__}.{found.name}")
            choice = choices.add_parser(found.name.replace("_", "-"), help=module.__doc__, description=module.__doc__)
            module.describe(choice)
            choice.set_defaults(run=module.run)
    arguments = parser.parse_args(argv)
    try:
        return int(arguments.run(arguments) or 0)
    except Failure as failure:
        print(failure, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
