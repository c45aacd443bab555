"""The long-lived parts that views share."""

from typing import Self, cast

from flask import current_app

from studio.background.face_models import FaceModels
from studio.background.library_move import LibraryMove
from studio.background.tag_suggestions import TagSuggester
from studio.playable import playable_pack
from studio.rooms.clock import RoomClock
from studio.rooms.computer_pool import ComputerPool
from studio.rooms.presence import Presence
from studio.rooms.room_store import RoomStore
from studio.storage.sign_outs import SignOuts
from studio.storage.store import Store
from studio.web.guest_limits import GuestLane
from studio.web.maker_service import MakerService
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
        self.clock = RoomClock(store.db)
        self.rooms = RoomStore(store, playable_pack, clock=self.clock)
        self.presence = Presence(self.rooms)
        self.computer_pool = ComputerPool(store, inline=inline)
        self.face_models = FaceModels(store.settings.models, self.workers)
        self.library_move = LibraryMove(store.settings)
        self.tag_suggester = TagSuggester(store, inline=inline)
        self.network = Network(store.settings.public_url, shared=shared)
        self.sign_outs = SignOuts(store.folder)
        self.limiter = RateLimiter()
        self.guest_lane = GuestLane(self.workers.size)
        self.maker = MakerService(self.workers)

    def carry_on_from(self, stopped: "Services") -> None:
        """Take over what only the process knows, from the server that stopped to move the library."""
        self.network, self.library_move = stopped.network, stopped.library_move
        self.rooms.loose_packs.update(stopped.rooms.loose_packs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.tag_suggester.close()
        self.maker.close()
        self.workers.close()
        self.computer_pool.close()


def services() -> Services:
    return cast(Services, current_app.extensions["studio"])
