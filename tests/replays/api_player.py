"""Playing through the REST API alone, as a script would."""

from random import Random
from uuid import uuid4

import msgspec

from runewars_core.engine.bots import bot_command
from runewars_core.engine.view import View


class Guest:
    """A seat's holder, with Django's test client."""

    def __init__(self, client, url, token):
        self.client, self.url, self.token = client, url, token

    def get(self, path):
        return self.client.get(self.url + path, headers={"Seat-Token": self.token})

    def post(self, path, body, key=None):
        headers = {"Seat-Token": self.token, "Idempotency-Key": key or str(uuid4())}
        return self.client.post(self.url + path, body, headers=headers)

    def view(self):
        return msgspec.json.decode(self.get("view/").content, type=View)

    def send(self, command):
        response = self.post("commands/", {"commands": [msgspec.to_builtins(command)]})
        assert response.status_code == 200, response.content
        return msgspec.convert(response.json()["view"], View)


def play_through(guests, until=lambda view: False):
    """Each guest answers as the tactical bot would, from its own view."""
    rng, view = Random(1), guests[0].view()
    while not view.board.result and not until(view):
        seat = view.waiting[0].seat
        view = view if view.viewer == seat else guests[seat].view()
        view = guests[seat].send(bot_command("tactical", view.board, view.decisions[0], rng))
    return view
