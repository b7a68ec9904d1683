from tests.rules.game import box, disc, slide
from tests.secrets.test_no_leaks import Pair
from tests.secrets.twins import Twin


def test_red_learns_nothing_of_the_ground_that_a_tank_meets_out_of_sight(clockwork):
    options = {
        "double_blind": True,
        "settings": {"terrain_effects": True, "coherency": True},
        "house_rules": {"ground": {"safe_on": 7}},
    }
    with Twin(clockwork, "free", **options) as plain, Twin(clockwork, "free", **options) as sly:
        pair = Pair(plain, sly)
        for kind, outline in (("wall", [[20, 24], [72, 24]]), ("marsh", box(40, 0, 60, 12))):
            assert pair.openly("referee", {"type": "add_terrain", "kind": kind, "outline": outline, "height": 9})
        for side, x, y in (("red", 50, 36), ("blue", 4, 22)):
            stands = [{"name": side, "kind": "tank", "base": disc(), "x": x, "y": y}]
            assert pair.openly(side, {"type": "add_stands", "side": side, "stands": stands})
        (tank,) = plain.table("red").in_play("blue")
        open_way, wet_way = (
            {"type": "move", "stands": [tank.id], "legs": [slide(30, -6), slide(12, dy)]} for dy in (0, -12)
        )
        assert pair.differently("blue", open_way, wet_way)
        assert sly.table("blue").stands[tank.id].status == ("bogged down",)
        pair.assert_alike()


def test_a_dash_across_a_gap_tells_nothing_of_where_it_began_or_ended(clockwork):
    options = {"double_blind": True}
    with Twin(clockwork, "free", **options) as plain, Twin(clockwork, "free", **options) as sly:
        pair = Pair(plain, sly)
        for outline in ([[-5, 20], [19, 20]], [[21, 20], [80, 20]]):
            assert pair.openly("referee", {"type": "add_terrain", "kind": "wall", "outline": outline})
        for side, x, y in (("red", 20, 30), ("blue", 12, 18)):
            stands = [{"name": side, "base": disc(), "x": x, "y": y}]
            assert pair.openly(side, {"type": "add_stands", "side": side, "stands": stands})
        move = {"type": "move", "stands": [it.id for it in plain.table("blue").in_play("blue")]}
        assert pair.secretly(move | {"legs": [slide(-3.21, 0)]})
        short, long = move | {"legs": [slide(14, 0)]}, move | {"legs": [slide(23.45, 0), slide(1, -7)]}
        assert pair.differently("blue", short, long)
        assert [it.kind for it in sly.table("red").markers.values()] == ["last-seen"]
        assert pair.openly("blue", {"type": "undo"})
        (asked,) = plain.table("red").prompts
        assert pair.openly("red", {"type": "answer", "prompt": asked, "value": True})
        pair.assert_alike()
