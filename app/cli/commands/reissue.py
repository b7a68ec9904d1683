"""Shut everyone out of one seat of a battle, and print a new link to it."""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from app.battle.model.seats import SEATS
from app.cli.common_options import add_database, database_of, join_url, settings_of


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("battle", metavar="BATTLE", help="its id, as `dangerclose list` shows it")
    parser.add_argument("seat", choices=SEATS)
    parser.add_argument("--new-player", action="store_true", help="do not keep the name of the player who had the seat")
    add_database(parser)


def run(arguments: Namespace) -> None:
    from app.live.battle_cache import BattleCache
    from app.live.seats.seating import reissue_seat

    settings = settings_of(arguments)
    with database_of(settings) as database, closing(BattleCache(database)) as cache:
        token = reissue_seat(cache.live_battle(arguments.battle), arguments.seat, new_player=arguments.new_player)
    print(join_url(settings) + token)
