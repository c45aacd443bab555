"""A host and guests at a pack's link, speaking to their routes."""

from tests.support.faces import Author
from tests.support.studio import guest_of


class Host(Author):
    def __init__(self, app, client, slug):
        super().__init__(client, slug)
        self.app, self.guests = app, 0
        self.link("open")

    def link(self, step):
        return self.post(f"/party/{step}").json["party"]

    @property
    def party(self):
        return self.client.get(f"{self.api}/party").json["party"]

    @property
    def tray(self):
        return [item["text"] for item in self.party["tray"]]

    @property
    def cards(self):
        return [card["text"] for card in sorted(self.state["cards"].values(), key=lambda c: c["position"])]

    def settle(self, verb, *texts):
        """Accept or reject those named, or all."""
        ids = [item["id"] for item in self.party["tray"] if not texts or item["text"] in texts]
        reply = self.post(f"/party/{verb}", {"ids": ids})
        assert reply.status_code == 200, reply.json
        return reply.json

    def invite(self):
        self.guests += 1
        return Partygoer(guest_of(self.app, self.guests), self.party["path"])


class Partygoer:
    def __init__(self, client, path):
        self.client, self.path = client, path

    @property
    def api(self):
        return f"/api{self.path}"

    @property
    def view(self):
        return self.client.get(self.api).json

    @property
    def statuses(self):
        return {item["text"]: item["status"] for item in self.view["sent"]}

    def joke(self, text):
        return self.client.post(f"{self.api}/jokes", {"text": text})

    def upload(self, data):
        return self.client.upload(f"{self.api}/photos", data)

    def send(self, draft, name, person=0, **crop):
        body = {"name": name, "crop": draft["crops"][person] | crop}
        return self.client.post(f"{self.api}/photos/{draft['id']}", body)

    def selfie(self, data, name, person=0, **crop):
        reply = self.send(self.upload(data).json["draft"], name, person, **crop)
        assert reply.status_code == 200, reply.json
        return reply.json["sent"][0]

    def withdraw(self, item):
        return self.client.delete(f"{self.api}/sent/{item['id']}")

    def picture(self, digest):
        return self.client.get(f"{self.path}/pictures/{digest}")
