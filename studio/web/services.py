"""The long-lived parts that views share."""

from typing import Self, cast

from flask import current_app

from studio.playtest.learning import stock
from studio.rooms.host import RoomHost
from studio.rooms.presence import Presence
from studio.rooms.thinking import Thinker
from studio.storage.store import Store
from studio.web.guest_limits import GuestLane
from studio.web.looking import Looker
from studio.web.network import Network
from studio.web.rate_limit import RateLimiter
from studio.workers import Workers


class Services:
    def __init__(self, store: Store, *, shared: bool = False, inline: bool = False) -> None:
        """With `inline`, heavy work runs on the caller's thread instead of in child processes."""
        self.store = store
        self.db = store.db
        self.images = store.images
        self.settings = store.settings
        self.workers = Workers(0 if inline else None)
        self.rooms = RoomHost(store, stock)
        self.presence = Presence(self.rooms)
        self.thinker = Thinker(store, inline=inline)
        self.looker = Looker(store, inline=inline)
        self.network = Network(store.settings.public_url, shared=shared)
        self.limiter = RateLimiter()
        self.guest_lane = GuestLane(self.workers.size)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.looker.close()
        self.workers.close()
        self.thinker.close()


def services() -> Services:
    return cast(Services, current_app.extensions["studio"])
