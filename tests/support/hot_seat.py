"""Hot Seat played through a room's routes."""

from itertools import count

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
_keys = count()


def sends(player, kind, *, as_host=False, **move):
    match = player.room["match"]
    view = match["view"]
    move = {"type": kind, "step": view["step"], "round": view["round"], **move}
    seat = None if as_host else view["me"]["seat"]
    return player.tries("moves", match=match["id"], seat=seat, key=f"h{next(_keys)}", move=move)


def plays(player, kind, **move):
    reply = sends(player, kind, **move)
    assert reply.status_code == 200, reply.json
    return reply.json["match"]["view"]


class Party:
    """An online room whose host does not play. `guests` are in the order of their seats."""

    def __init__(self, evening, people=3, **form):
        self.evening, self.host, self.guests = evening, evening.opens("online", game="hot-seat", **form), []
        for number in range(people):
            self.joins(NAMES[number] if number < len(NAMES) else f"Guest {number}")

    def joins(self, name):
        self.guests.append(guest := self.evening.guest(self.host))
        guest.does("join", name=name)
        return guest

    def starts(self):
        self.host.does("start")
        return self

    @property
    def view(self):
        return self.host.view

    @property
    def hot_seat(self):
        return self.guests[self.view["hot_seat"]]

    @property
    def guessers(self):
        view = self.view
        playing = [seat for seat, status in enumerate(view["status"]) if status == "playing"]
        return [self.guests[seat] for seat in playing if seat != view["hot_seat"]]

    def directs(self, kind, **move):
        return plays(self.host, kind, as_host=True, **move)

    def passes(self, seconds):
        """Time goes by with the runner awake."""
        for _ in range(seconds):
            self.evening.clock.now += 1
            while self.evening.runner.step(self.host.room_id):
                pass

    def plays_until(self, phase, fits=lambda text, face: len(text + face["name"]) % 2 == 0, lock_after=2):
        """Everyone agrees about who fits a card, and locks in the secret."""
        while (view := self.view)["phase"] != phase:
            if not view["waiting_for"]:
                self.directs("next")
                continue
            guest = self.guests[view["waiting_for"][0]]
            me, text = guest.view["me"], view["card"] and view["card"]["text"]
            if me["todo"] == "pick":
                plays(guest, "pick", card=0)
            elif me["todo"] == "answer":
                plays(guest, "answer", yes=fits(text, view["faces"][me["secret"]]))
            elif me["todo"] == "judge":
                plays(guest, "judge", fits=[at for at, face in enumerate(view["faces"]) if fits(text, face)])
            elif view["question"] < lock_after:
                plays(guest, "wait")
            else:
                plays(guest, "lock", face=self.evening.state(guest).round.board.secret)
        return view
