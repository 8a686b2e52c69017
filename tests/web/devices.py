"""A served game on loopback that can be restarted, and devices that ask as the page does."""

from contextlib import ExitStack
from itertools import count

import httpx

from benchmarks.browser import serving
from revenue import Game
from revenue.web.api.served.game_file import ServedGame

_REQUESTS = count()


class Server:
    def __init__(self, folder):
        self.path, self.seating_file = folder / "game.json", folder / "state" / "seating.json"
        self._running, self._port = ExitStack(), 0

    def start(self, game=None):
        """At the same address as before."""
        self.stop()
        if game is not None:
            game.save(self.path, overwrite=True)
        served = ServedGame(self.path, self.seating_file)
        listener = self._running.enter_context(serving(served, port=self._port))
        self.link, self._port = listener.links()[0], listener.socket.getsockname()[1]
        client = httpx.Client(base_url=self.link, trust_env=False, timeout=60)
        self.client = self._running.enter_context(client)

    def stop(self):
        self._running.close()

    @property
    def game(self):
        return Game.load(self.path)

    def seated(self, *seats):
        """A device for each of these seats."""
        devices = [Device(self, f"phone{seat}") for seat in seats]
        for device, seat in zip(devices, seats, strict=True):
            device.ask("sit", seats=[seat])
        return devices


class Device:
    def __init__(self, server, name):
        self.server, self.name = server, name

    def look(self):
        return self.send("file", {"device": self.name})["file"]

    @property
    def sees(self):
        return self.look()["devices"]

    def request(self, route, **fields):
        if route == "move":
            fields["moment"] = self.sees["moment"]
        return {"device": self.name, "request": f"r{next(_REQUESTS)}", **fields}

    def send(self, route, body, status=200):
        response = self.server.client.post(f"api/{route}", json=body)
        assert response.status_code == status, response.text
        return response.json()

    def ask(self, route, status=200, **fields):
        return self.send(route, self.request(route, **fields), status)

    def move(self, action, status=200):
        return self.ask("move", status, action=action)

    def answer(self, agree, status=200):
        return self.ask("answer", status, question=self.sees["question"]["id"], agree=agree)
