import pytest

from tests.server.helpers import close_code, slide
from tests.support.client import Seat

pytestmark = pytest.mark.real_server


@pytest.fixture(params=["one process", pytest.param("two processes", marks=pytest.mark.slow)])
def sides(request):
    """One battle, as Red and the referee reach it and as the others do."""
    if request.param == "one process":
        return [request.getfixturevalue("server").create_battle(referee=True)] * 2
    first, second = request.getfixturevalue("pair")
    battle = first.create_battle(referee=True)
    return battle, battle.via(second)


def drag(*stands):
    return {"kind": "drag", "stands": [{"stand": it, "x": 7, "y": 8} for it in stands], "path": [[1, 2], [7, 8]]}


def present(socket, *seats):
    socket.receive(lambda frame: sorted(it["seat"] for it in frame.get("presence", [])) == sorted(seats))


def relays_until_ping(socket):
    """A ping is shown to everyone, so it marks the end of what was relayed before it."""
    seen = []
    while (relay := socket.receive(lambda frame: "relay" in frame)["relay"])["kind"] != "ping":
        seen.append(relay)
    return seen


PING = {"relay": {"kind": "ping", "x": 1, "y": 1}}


def test_the_first_frame_comes_at_once_and_an_action_comes_whole_before_its_done(api):
    red = api.create_battle().red
    stand = red.add_stand("red", 10, 10)
    with red.socket(red.view()["seq"]) as socket:
        assert socket.receive() == {"events": []}
        socket.send({"command": {"type": "move", "id": "go", **slide(stand)}})
        frame = socket.receive(lambda frame: "presence" not in frame)
        assert frame["changes"]["stands"][stand] == red.stand(stand)
        assert socket.receive() == {"done": "go", "seq": frame["events"][-1]["seq"]}


def test_nonsense_on_a_socket_is_refused_and_the_socket_lives_on(server):
    with server.create_battle().red.socket() as socket:
        for nonsense in ("{", "[" * 5000, '"text"', '{"command": 3}', '{"relay": {"kind": "ping", "x": NaN}}', b"\xff"):
            socket.connection.send(nonsense)
            assert socket.receive(lambda frame: "refused" in frame)["code"] == "malformed"
        assert socket.command("move", id="lost", **slide("nothing"))["code"] == "not_found"
        assert "done" in socket.command("roll", id="roll", notation="d6")


def test_a_socket_without_a_seat_or_ahead_of_the_log_is_told_why(server):
    battle = server.create_battle()
    for seat, after, code in ((Seat(server, battle.id, "guess"), 0, 4401), (battle.red, 99, 4409)):
        with seat.socket(after) as socket:
            assert socket.receive()["message"]
            assert (close_code(socket), socket.events) == (code, [])


def test_a_new_name_is_shown_among_those_present(sides):
    here, there = sides
    here.red.token = here.red.post("/players", json={"name": "Sam"}).json()["token"]
    with there.blue.socket() as blue, here.red.socket():
        present(blue, "red", "blue")
        assert here.red.post("/me/name", json={"name": "Alex"}).status_code == 204
        blue.receive(lambda frame: {"seat": "red", "player": "Alex"} in frame.get("presence", []))


def test_players_see_each_other_come_move_and_go(sides):
    here, there = sides
    stand = here.red.add_stand("red", 10, 10)
    with there.blue.socket() as blue:
        with here.red.socket() as red:
            for socket in (red, blue):
                present(socket, "red", "blue")
            red.send({"relay": drag(stand)})
            shown = blue.receive(lambda frame: "relay" in frame)
            assert (shown["by"], shown["relay"]["stands"][0]["x"]) == ("red", 7)
            red.command("move", id="drop", **slide(stand))
            assert blue.receive(lambda frame: "changes" in frame)["changes"]["stands"][stand]["x"] == 11
        assert blue.receive(lambda frame: "relay" in frame) == shown | {"relay": {"kind": "clear"}}
        present(blue, "blue")


def test_a_gesture_shows_no_more_than_the_seat_knows(sides):
    here, there = sides
    stand, scout = here.red.add_stand("red", 10, 10), here.red.add_stand("red", 20, 10, hidden=True)
    ruler = {"kind": "ruler", "points": [[20, 10], [30, 10]]}
    with here.red.socket() as red, here.referee.socket() as referee, there.blue.socket() as blue:
        present(red, "red", "blue", "referee")
        secret = [drag(scout), ruler | {"about": [scout]}, ruler | {"private": True}, {"kind": "clear"}]
        for gesture in (*secret, drag(stand, scout)):
            red.send({"relay": gesture})
        red.send(PING)
        (seen,) = relays_until_ping(blue)
        assert ([it["stand"] for it in seen["stands"]], seen["path"]) == ([stand], [])
        assert len(relays_until_ping(referee)) == 5
        for frame in ({"relay": ruler}, {"relay": ruler | {"private": False, "label": "open"}}, PING):
            referee.send(frame)
        assert [it["label"] for it in relays_until_ping(blue)] == ["open"]


def test_a_gesture_too_long_for_one_notice_still_crosses_between_processes(pair):
    battle = pair[0].create_battle()
    ruler = {"kind": "ruler", "points": [[i + 0.123456, i + 0.654321] for i in range(1000)], "label": "é\U0001f4a5"}
    with battle.red.socket() as red, battle.via(pair[1]).blue.socket() as blue:
        present(red, "red", "blue")
        red.send({"relay": ruler})
        assert blue.receive(lambda frame: "relay" in frame)["relay"] == ruler


def test_a_spectators_gestures_reach_nobody(server):
    battle = server.create_battle()
    with battle.spectator.socket() as spectator, battle.red.socket() as red, battle.blue.socket() as blue:
        present(red, "red", "blue", "spectator")
        spectator.send({"relay": {"kind": "ruler", "points": [[1, 1], [2, 2]]}})
        assert spectator.command("roll", id="roll", notation="d6")["code"] == "forbidden"
        red.send(PING)
        assert relays_until_ping(blue) == []
