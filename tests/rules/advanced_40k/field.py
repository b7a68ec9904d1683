"""A 40k battle in memory, and the troops that its tests put on it."""

from tests.rules.game import Game, block, of_type

MARINE = {"ws": 4, "bs": 4, "strength": 4, "toughness": 4, "initiative": 4, "leadership": 8, "save": 3}


def game(phase="red-shooting", dice="entered", **settings):
    g = Game("40k-advanced", dice, settings=settings)
    if phase != "red-movement":
        g.step_to(phase)
    return g


def squad(player, x, y, count, unit="Squad", **profile):
    """A rank that runs down the table from (x, y), with half an inch between bases."""
    return player.add_many([{"x": x, "y": y + 1.5 * i, "unit": unit, "profile": profile} for i in range(count)])


def one(player, x, y, **profile):
    return player.add(x, y, profile=profile)


def tank(player, x, y, facing=270, **profile):
    armour = {"front": 12, "side": 11, "rear": 10}
    return player.add(x, y, kind="tank", facing=facing, base=block(3, 4), profile=armour | profile)


def fire(player, weapon, firers, target, dice=None, **options):
    firers = [firers] if isinstance(firers, str) else firers
    return player.do("fire", weapon=weapon, firers=firers, target=target, dice=dice, options=options)


def why_not(player, weapon, firers, target, **options):
    firers = [firers] if isinstance(firers, str) else firers
    return " ".join(player.preview("fire", weapon=weapon, firers=firers, target=target, options=options).objections)


def rolls(events):
    """Each roll as (label, dice, score needed)."""
    return [(it["label"], len(it["faces"]), it["need"]) for it in of_type(events, "dice_rolled")]


def needs(events):
    return [need for _, _, need in rolls(events)]


def fallen(g, stands):
    return [it for it in stands if g.stand(it).removed]
