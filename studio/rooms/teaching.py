"""Before a match against a computer that does not know the pack: the board that it can be taught.

The faces and cards are drawn first, and wait in the room as ids. Secrets and hands come with the deal.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from hashlib import sha256

from studio.errors import Conflict
from studio.games.base import Familiarity
from studio.pack.values import Card, new_id
from studio.rooms.drivers import DRIVERS
from studio.rooms.drivers.base import Board
from studio.rooms.room import Room, Stage
from studio.rooms.room_store import LockedRoom, PlayablePack, RoomStore
from studio.rooms.seating import why_not_start
from studio.storage.rows.base import Json


def may_offer(room: Room) -> bool:
    facing_a_computer = any(seat.level for seat in room.players)
    return room.asks_first and facing_a_computer and room.pack_id not in (None, room.declined)


def draw(table: LockedRoom, playable: PlayablePack) -> bool:
    """Draw the next board. If the computer knows too little of it, the room waits, and this is true."""
    room = table.room
    board = DRIVERS[room.game].draw_board(playable.pack, room.settings, table.host.rng)
    if board is None:
        return False
    known = known_of(table.host, room, playable, board)
    room.board = {
        "id": new_id(),
        "faces": [face.id for face in board.faces],
        "cards": [card.id for card in board.cards],
        "offered": known.too_little,
    }
    if known.too_little:
        room.stage, table.match = Stage.LOBBY, None
    return known.too_little


def offer_in(room: Room) -> str | None:
    """The id of the board that the room is waiting on."""
    if not (room.board and room.board["offered"] and may_offer(room)):
        return None
    return None if why_not_start(room, DRIVERS[room.game].fewest_seats) else str(room.board["id"])


def board_in(playable: PlayablePack, drawn: Json) -> Board:
    """As the pack now has it, and so without whatever has been deleted since."""
    faces = {face.id: face for face in playable.pack.faces}
    cards = {card.id: card for card in playable.pack.cards}
    return Board(
        tuple(faces[each] for each in drawn["faces"] if each in faces),
        tuple(cards[each] for each in drawn["cards"] if each in cards),
    )


def require_offer(room: Room, board_id: str) -> Json:
    if room.board is None or offer_in(room) != board_id:
        raise Conflict("That board is no longer waiting to be dealt.")
    return room.board


def offered(load: Callable[[str], PlayablePack], room: Room, board_id: str) -> tuple[PlayablePack, Board]:
    drawn, playable = require_offer(room, board_id), load(room.pack_id or "")
    return playable, board_in(playable, drawn)


def known_of(host: RoomStore, room: Room, playable: PlayablePack, board: Board) -> Familiarity:
    return DRIVERS[room.game].familiarity(playable, board, host.store.settings)


def stamp_of(board: Board, card: Card) -> str:
    """Of what a teacher sees: the card's text and the board's pictures."""
    return sha256(ascii([card.text, *(face.image for face in board.faces)]).encode()).hexdigest()[:16]


def marks_for(
    board: Board, card_id: str, fitting: Collection[str], stamp: str | None = None
) -> dict[str, bool]:
    """A verdict for each face of the board, and for no other. `stamp` is of what the teacher saw."""
    card = next((card for card in board.cards if card.id == card_id), None)
    if card is None:
        raise Conflict("That card is no longer on this board.")
    if stamp not in (None, stamp_of(board, card)):
        raise Conflict("That card or a face has just been changed, so please pick again.")
    return {face.id: face.id in fitting for face in board.faces}


def mark_loose_pack(host: RoomStore, playable: PlayablePack, card_id: str, marks: dict[str, bool]) -> None:
    """A pack that is played from a file keeps its lessons while the Studio runs. The file is left alone."""
    pack = playable.pack
    cards = (
        replace(each, marks={**each.marks, **marks}) if each.id == card_id else each for each in pack.cards
    )
    host.loose_packs[pack.id] = replace(playable, pack=replace(pack, cards=tuple(cards)))
