"""A battle as Red and a spectator receive it, over real HTTP and sockets."""

import json
from contextlib import ExitStack, closing

import httpx

from app.battle.secrecy.view import replayed
from tests.secrets import routes
from tests.support import PATIENCE
from tests.support.client import accepted, as_event

ONLOOKERS = ("red", "spectator")


class Twin(ExitStack):
    """`received` has every byte that the onlookers were sent, masking only ids that no command made."""

    def __init__(self, server, rules, **options):
        super().__init__()
        self.battle = server.create_battle(rules, referee=True, **options)
        self.received, self.served = [], set()
        self._masks = [self.battle.id]
        self._links = {"red": self.battle.red.link, "spectator": self.battle.spectator.invitation}
        self._browsers = {name: self._browser(server, name) for name in ONLOOKERS}
        self._masks += [player["id"] for player in accepted(self.battle.referee.get("/players"))["players"]]
        self._sockets = {}
        for name in ("blue", *ONLOOKERS):
            self._sockets[name] = self.enter_context(self.battle.seats[name].socket())
            self._sockets[name].receive(lambda frame: "presence" in frame)
        self._tables = {}
        self.listen()

    def _browser(self, server, name):
        options = {"timeout": PATIENCE, "trust_env": False, "limits": httpx.Limits(keepalive_expiry=1)}
        browser = self.enter_context(closing(httpx.Client(base_url=server.url, headers={"X-Seat": name}, **options)))
        accepted(browser.post(f"/join/{self._links[name].rpartition('/')[2]}", json={}))
        self._masks += browser.cookies.values()
        return browser

    def table(self, name):
        """What a seat knows, folded from the events that the server gives it."""
        table, seq = self._tables.get(name, (None, 0))
        told = self.battle.seats[name].events(seq)
        self._tables[name] = replayed(table, map(as_event, told)), seq + len(told)
        return self._tables[name][0]

    def send(self, name, command, number):
        """Red previews first, as a browser would. Whether it was accepted."""
        seat = self.battle.seats[name]
        if name == "red" and command["type"] in ("fire", "move", "place_template"):
            self._note("preview", seat.post("/preview", json=command))
        response = seat.post("/commands", json=command | {"id": f"{number}-{name}"})
        if name == "red":
            self._note(command["type"], response)
        return response.is_success

    def gesture(self, relay):
        for each in (relay, {"kind": "clear"}):
            self._sockets["blue"].send({"relay": each})

    def listen(self):
        """Takes in every frame that is due. A socket answers a ping only after all that came before it."""
        for name, socket in self._sockets.items():
            socket.send({"ping": 1})
            while (text := socket.connection.recv(PATIENCE)) != '{"pong":true}':
                if "from" in (frame := json.loads(text)) and frame["from"] not in self._masks:
                    self._masks.append(frame["from"])
                if name in ONLOOKERS:
                    self.received.append((f"{name}'s socket", self._masked(text)))

    def page(self, name, path):
        response = self._browsers[name].get(f"/battles/{self.battle.id}/{name}{path}")
        assert response.is_success, response.text
        self._note(f"{name}: {path}", response)
        return response

    def read_everything(self, hidden, picture):
        for name, browser in self._browsers.items():
            places = {"battle_id": self.battle.id, "seat": name, "token": self.battle.tokens["blue"]}
            places |= {"side": "blue", "picture_id": picture}
            for route, method, arguments in routes.requests(self.battle.seats[name].view(), hidden):
                # A route with a new kind of parameter fails here, until it is given a value or excused.
                response = browser.request(method, route.format(**places), **arguments)
                self._note(f"{name}: {route} {arguments}", response)
                if response.is_success:
                    self.served.add(route)
            with self.battle.seats[name].socket() as late:
                self.received.append(
                    (f"{name}'s catching up", self._masked(str(late.receive(lambda it: "events" in it))))
                )
        self.listen()

    def _note(self, what, response):
        assert response.status_code < 500, (what, response.text)
        headers = {key: it for key, it in response.headers.items() if key not in ("date", "x-request-id")}
        # A compressed length depends on the very digits of the masked ids.
        if "content-encoding" in headers:
            headers.pop("content-length", None)
        self.received.append((what, self._masked(f"{response.status_code} {headers}\n{response.text}")))

    def _masked(self, text):
        for place, mask in enumerate([self.battle.tokens["blue"], *self._masks]):
            text = text.replace(mask, f"<id {place}>")
        return text
