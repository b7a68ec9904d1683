"""Every route that a seat can read, found from the application, so that a new one is compared or must be excused."""

import json
from contextlib import closing
from functools import cache

from fastapi.routing import iter_route_contexts

from app.settings import Settings
from app.store.db.database import Database
from app.web.factory import create_app

PAGE, API = "/battles/{battle_id}/{seat}", "/api/battles/{battle_id}"

# By the start of their path.
EXCUSED = {
    "/openapi.json": "The same for every battle.",
    "/api/rules": "The same for every battle.",
    "/api/export-schema": "The same for every battle.",
    "/rules": "The same for every battle.",
    "/games/": "A browser's own, and of no battle.",
    "/api/game-schema": "The same for every battle.",
    "/scenarios/": "The same for every battle.",
    "/healthz": "Tells of no battle.",
    "/metrics": "For the host: it counts the whole server's commands, secret ones too.",
    "/recover": "A browser's own, and tells of no battle.",
    "/import-progress/": "A browser's own upload, before it is a battle.",
    "/replays/": "A replay can be shared only once the battle is over.",
    "/saved-scenarios/{scenario_id}": "A browser's own, made from what its seat knew.",
    f"{API}/saved-armies/": "A browser's own, sent by it.",
}
# What is not a seat's to read, or not yet. It must be refused alike in both battles; all else must be served.
REFUSED = {
    f"{PAGE}/rewind",
    f"{PAGE}/overrule",
    f"{PAGE}/dice-check",
    f"{PAGE}/rematch",
    f"{API}/pictures/{{picture_id}}",
}


@cache
def readable():
    with closing(Database("sqlite:///never-opened.db")) as database:
        routes = iter_route_contexts(create_app(Settings(), database).routes)
        return [route.path for route in routes if "GET" in (route.methods or ())]


def requests(view, hidden):
    """(route, method, arguments) for all that a seat can ask. `hidden` holds ids that it should not know."""
    own = [stand["id"] for stand in view["stands"]]
    first, seq, secret = own[0] if own else "none", view["seq"], hidden[0]
    points = [1, (seq + 1) // 2, seq, seq + 1]
    queries = {
        API: [{}, *({"at": at} for at in points)],
        f"{API}/events": [{}, {"after": seq - 1}, {"after": seq}],
        f"{API}/sight": [{"from": first, "to": to} for to in (*own[-2:], *hidden[:3])],
        f"{API}/best-shot": [{"firer": first, "target": to} for to in (*own[-2:], *hidden[:3])],
        f"{PAGE}/log": [{}, {"after": 1}, {"before": points[1]}],
        f"{PAGE}/forces": [{}, {"find": "Nightjar"}],
        f"{PAGE}/replay/moment": [{"at": at} for at in points] + [{"at": 1, "counted_by": "blue"}],
        f"{PAGE}/replay/craters": [{}],
        f"{PAGE}/replay/wounds": [{}],
        f"{PAGE}/replay/reel": [{"after": 1}],
        f"{PAGE}/replay/log": [{"around": seq}],
    }
    for route in readable():
        if not route.startswith(tuple(EXCUSED)):
            asked = queries.get(route, [{}])
            for query in [*asked, asked[0] | {"as": "blue"}]:
                yield route, "GET", {"params": query}
    for stands in ([first], [secret]):
        yield f"{PAGE}/orders", "POST", {"data": {"side": "blue", "stands": "\n".join(stands)}}
        yield f"{PAGE}/editor", "POST", {"data": {"stands": json.dumps(stands)}}
