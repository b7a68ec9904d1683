"""Check the dice in a finished battle's export."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from app.subcommands import Failure
from app.subcommands._exports import read_export


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(arguments: Namespace) -> None:
    from app.battle.refusal import Refusal
    from app.record.reading import event_of, parse
    from app.record.verify import verify

    try:
        record = parse(read_export(arguments.file))
    except Refusal as refusal:
        raise Failure(refusal.message) from None
    verdict = verify(map(event_of, record.events))
    if not verdict.holds:
        raise Failure(verdict.words)
    print(verdict.words)
