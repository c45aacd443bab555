"""A small library that uses the tables as the Studio does, made from generated pictures alone."""

import io
from dataclasses import dataclass, replace
from random import Random

import numpy as np
from PIL import Image

from studio.games import judgments
from studio.games.base import Level
from studio.library import cards, editing, faces, packs, sending
from studio.library.contents import rows_of
from studio.library.intake import add_photo
from studio.library.party import guests
from studio.library.party.links import open_link
from studio.library.people import correcting
from studio.library.people.adding import OneEach
from studio.library.people.alter_egos import add_alter_egos
from studio.library.rewording import reword
from studio.pack.archive import write_archive
from studio.pack.ratings import RATINGS
from studio.pack.values import Card, Face, Pack, new_id
from studio.photos.face_vectors import DIMENSIONS, encode_vector
from studio.photos.pipeline import as_tile, process_photo
from studio.photos.values import Reading
from studio.playable import playable_pack
from studio.rooms import avatars, drop_in, play, seating
from studio.rooms.computer_pool import ComputerPool
from studio.rooms.drivers import DRIVERS
from studio.rooms.matches import Match
from studio.rooms.opening import Plan, open_room
from studio.rooms.room import OWNER, Mode, Stage
from studio.rooms.room_store import RoomStore
from studio.rooms.runner import Runner
from studio.storage.images import digest_of
from studio.storage.rows import CardRow, PartyLinkRow
from studio.storage.rows.base import Json
from studio.storage.store import Store
from studio.workers import Workers
from studio.workflows.party import send_face, start_face

FACES = 16
CARDS = 20
_SETTINGS: dict[str, Json] = {
    "judgments": {"auto_assign": False},
    "snap": {"quick": True},
    "hot-seat": {"rounds": "2"},
}


def photo(seed: object) -> bytes:
    """Four flat squares, which compress well. No two seeds give the same picture."""
    squares = Image.frombytes("RGB", (2, 2), Random(f"photo {seed}").randbytes(12))
    squares.resize((128, 128), Image.Resampling.NEAREST).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@dataclass(frozen=True, slots=True)
class Sample:
    pack: Pack
    tiles: dict[str, bytes]

    def as_file(self) -> bytes:
        write_archive(self.pack, self.tiles.__getitem__, file := io.BytesIO())
        return file.getvalue()


def sample_pack(name: str) -> Sample:
    """Every field is in use."""
    tiles = [as_tile(photo((name, number))) for number in range(FACES)]
    people = tuple(
        Face(
            id=f"f{number}",
            name=f"Zoë “{number}” 🎉",
            image=digest_of(tile),
            bio=f"Keeps {number} bees.",
            tags=("glasses", "man") if number % 2 else ("woman",),
            traits=("nerdy",) if number % 3 else ("sporty",),
            fully_tagged=number > 0,
            reviewed=() if number else ("beard",),
            always_dealt=number == 1,
            drawing={"version": 1, "hair": "bob", "hair_colour": "blond"} if number == 2 else None,
        )
        for number, tile in enumerate(tiles)
    )
    jokes = tuple(
        Card(
            *(f"c{number}", f"This person owns {number} kettles.", ("nerdy",), ("sporty",)),
            marks={"f1": number > 9},
            rating=RATINGS[number % len(RATINGS)],
            borrowed=number == 0,
        )
        for number in range(CARDS)
    )
    pack = Pack(f"sample-{digest_of(name.encode())[:8]}", name, "For tests.", "Mild.", people, jokes, "adult")
    pack = replace(pack, author="Zoë", version="2.1", licence="CC BY 4.0", cover=("f3", "f1"))
    pack = replace(pack, printed_words={"set_up": "Préparation", "twist_3": ""})
    return Sample(pack, {digest_of(tile): tile for tile in tiles})


def fill_library(store: Store, sample: Sample) -> None:
    """That pack, a draft with history, a cast, a binned pack, a guest's gifts, three matches and a lobby."""
    for tile in sample.tiles.values():
        store.images.put(tile)
    with store.db.write() as session:
        packs.insert_pack(session, sample.pack)
        packs.bin_pack(session, packs.duplicate_pack(session, sample.pack.id).id)
    _draft(store)
    _rewritten_copy(store, sample.pack.id, _cast(store))
    _party(store, sample.pack.id)
    Evening(store, sample.pack.id).play()


def leave_unfinished(store: Store, sample: Sample) -> None:
    """That pack, and a match of each game that is still being played."""
    for tile in sample.tiles.values():
        store.images.put(tile)
    with store.db.write() as session:
        packs.insert_pack(session, sample.pack)
    Evening(store, sample.pack.id).play(moves=9)


def _draft(store: Store) -> None:
    with store.db.write() as session:
        draft = packs.create_pack(session, "Draft").id
    added = [
        add_photo(store, draft, process_photo(photo(name), store.settings.models), f"{name}.png", anyway=True)
        for name in ("Ada", "Bo")
    ]
    with store.db.write() as session:
        cards.add_cards(session, draft, ["This person irons socks."])
        faces.delete_faces(session, draft, added[1].faces)
        packs.describe_pack(session, draft, {"name": "Renamed"})
        editing.undo(session, draft)


def _cast(store: Store) -> str:
    """A person with a spare photo and an alter ego, someone told apart from them, and someone left out."""
    with store.db.write() as session:
        cast = packs.create_pack(session, "Cast").id
    ids: list[str] = []
    for number, name in enumerate(("Dan", "Dan", "Dan", "Eve", "Stranger")):
        read = process_photo(photo(("cast", number)), store.settings.models)
        tile = replace(
            read.tiles[0],
            reading=Reading(encode_vector(np.eye(DIMENSIONS, dtype=np.float32)[ord(name[0])]), 1.0),
        )
        read = replace(read, tiles=(tile,))
        ids += add_photo(store, cast, read, f"{name}.png", anyway=True, one_each=OneEach.EVERYONE).faces
    with store.db.write() as session:
        add_alter_egos(session, cast, ids[1:2])
        correcting.keep_apart(session, cast, ids[0], ids[3])
        correcting.set_in_play(session, cast, ids[4], False)
    return cast


def _rewritten_copy(store: Store, source_id: str, target_id: str) -> None:
    """A card that was copied from another pack and rewritten, and awaits "Same joke?"."""
    with store.db.write() as session:
        sending.send(session, source_id, target_id, sending.Order(id=new_id(), cards=["c3"]))
        with editing.editing(session, target_id, "rewrite a card") as edit:
            (card,) = rows_of(session, CardRow, target_id)
            reword(edit, card, "This person has been banned from the zoo.")


def _party(store: Store, pack_id: str) -> None:
    with store.db.write() as session:
        open_link(session, pack_id)
        guest = guests.Guest(session.get_one(PartyLinkRow, pack_id).token, "guest")
        guests.send_joke(session, guest, "This person salutes every magpie, twice.")
    selfie = process_photo(photo("Cleo"), store.settings.models)
    start_face(store, guest, selfie)
    with store.db.read() as session:
        draft = guests.guest_view(session, guest)["draft"]
    send_face(store, Workers(0), guest, draft["id"], "Cleo", selfie.tiles[0].crop)


class Evening:
    """Plays on a clock that jumps to whatever is due."""

    def __init__(self, store: Store, pack_id: str, now: float = 1_800_000_000.0) -> None:
        self._now = now
        self._pack_id = pack_id
        self._host = RoomStore(store, playable_pack, clock=lambda: self._now, rng=Random(1))
        self._runner = Runner(self._host, ComputerPool(store, inline=True))

    def play(self, moves: int | None = None) -> None:
        """A match of each game, left unfinished after that many moves, and a lobby."""
        for game, settings in _SETTINGS.items():
            computers = [Level.NORMAL] * (DRIVERS[game].fewest_seats - 1)
            plan = Plan(game, Mode.COMPUTER, self._pack_id, settings, computers=computers)
            self.play_out(open_room(self._host, plan), moves)
        lobby = open_room(self._host, Plan("judgments", Mode.ONLINE, self._pack_id))
        with self._host.changing(lobby) as table:
            seating.join(table.room, "guest", "Cleo")
            seating.sit(table.room, "guest", 1)

    def play_out(self, room_id: str, moves: int | None = None) -> None:
        while (snapshot := self._host.snapshot(room_id)).room.stage is Stage.PLAYING and snapshot.match:
            match = snapshot.match
            if moves is not None and match.moves >= moves:
                return
            view: Json = dict(match.driver.show(match.state, [0]))
            if match.game == "hot-seat" and match.moves == 1:
                self._interrupt(room_id)
            elif move := _move_in(match, view):
                self._now += 0.3
                with self._host.changing(room_id) as table:
                    play.submit(table, OWNER, match.id, 0, new_id(), move, self._now)
            elif due := match.due:
                self._now = max(self._now, due.at) + 0.001
                self._runner.step(room_id)

    def _interrupt(self, room_id: str) -> None:
        """Every kind of move that is the host's or the room's."""
        with self._host.changing(room_id) as table:
            assert table.match is not None
            avatars.choose(table.session, table.room, OWNER, True, "f1")
            drop_in.join(table, "guest", "Cleo")
            for connected in (False, True):
                play.note_attendance(table, "guest", connected=connected)
            drop_in.leave(table, "guest")
            for kind in ("pause", "more", "timers", "resume", "next"):
                control = {"type": kind, "step": table.match.state.step, "timers": "long"}
                play.direct(table, table.match.id, new_id(), control)


def _move_in(match: Match, view: Json) -> Json | None:
    if match.game == "hot-seat":
        return _hot_seat_move(view)
    return _snap_move(view) if match.game == "snap" else _judgments_move(match.state, view)


def _hot_seat_move(view: Json) -> Json | None:
    me, kind = view["me"], view["me"]["todo"]
    if kind == "pick" and view["question"] > 1:
        kind = "write" if view["writing"] else "writing"
    elif kind == "lock" and view["question"] < 2:
        kind = "wait"
    choices = {
        "card": 1,
        "text": "Do they wear glasses?",
        "fits": [1, 2, 3, view["question"] + 4],
        "yes": True,
    }
    return kind and {
        "type": kind,
        "face": me["standing"][0],
        "step": view["step"],
        "round": view["round"],
        **choices,
    }


def _judgments_move(state: judgments.State, view: Json) -> Json | None:
    if 0 not in state.waiting_for:
        return None
    standing = [face["id"] for face in view["faces"] if face["id"] not in view["down"]]
    asked = sum(question.asker == 0 for question in state.history)
    move: Json
    match state.phase:
        case judgments.Phase.CHOOSING:
            move = {"type": "choose", "face": standing[0]}
        case judgments.Phase.ANSWERING:
            move = {"type": "answer", "yes": asked % 2 == 0}
        case judgments.Phase.FLIPPING:
            move = {"type": "confirm" if state.unconfirmed != state.players[0].down else "flip"}
            move["down"] = (
                [*view["down"], standing[0]] if move["type"] == "flip" else sorted(state.unconfirmed)
            )
        case _ if asked == 0 and view["can_redraw"]:
            move = {"type": "redraw"}
        case _:
            move = [
                {"type": "card", "card": view["hand"][0]["id"]},
                {"type": "question", "text": "Do they wear glasses?"},
                {"type": "guess", "face": standing[0]},
            ][asked]
    return move | {"step": state.step}


def _snap_move(view: Json) -> Json | None:
    mine, theirs = view["places"]
    if view["phase"] == "loading":
        return None if mine["ready"] else {"type": "ready"}
    if view["phase"] == "paused":
        return {"type": "resume"}
    if mine["top"] and theirs["top"] and mine["top"]["rank"] == theirs["top"]["rank"] and not mine["calling"]:
        return {"type": "call", "turn_up": view["turn_up"], "shout": "snap", "reaction_ms": 300}
    if view["turn"] == 0 and view["can_turn_at"] is not None and not view["turn_asked"]:
        return {"type": "turn", "turn_up": view["turn_up"]}
    return None
