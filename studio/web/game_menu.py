"""The games, their settings and the packs on offer, in the words that the set-up page and lobby use."""

from dataclasses import asdict

from sqlalchemy.orm import Session

from studio.games import judgments, snap
from studio.library.packs import list_packs
from studio.rooms.drivers.snap import RANKS
from studio.storage.rows.base import Json

TITLES = {"judgments": "Snap Judgments", "snap": "Classic Snap"}

_DEFAULTS = {"judgments": asdict(judgments.Settings()), "snap": asdict(snap.Settings())}
_WORDS = {
    "auto_assign": ("Auto-assign secret characters", "Off: each player picks their own."),
    "wrong_guess_loses": ("Wrong final guess loses", "Off: three strikes and you are out."),
    "shared_deck": ("One shared deck", "Off: each player has their own shuffle of the twelve cards."),
    "new_questions": ("AI must ask new questions", "The computer writes a fresh question every turn."),
    "pot": ("Snap pot", "Matched piles go to the middle, and “snap pot” wins them."),
    "quick": ("Quick game", f"Most cards after {snap.QUICK_TURN_UPS} turn-ups wins."),
}


def switches_of(game: str) -> list[Json]:
    return [
        {"name": name, "label": _WORDS[name][0], "hint": _WORDS[name][1], "default": default}
        for name, default in _DEFAULTS[game].items()
    ]


def packs_for(session: Session, game: str) -> list[Json]:
    """Every pack, with what it lacks for this game."""
    offers = []
    for each in list_packs(session):
        lacks = each.readiness.missing
        if game == "snap":
            lacks = f"{RANKS} faces" if each.readiness.faces < RANKS else ""
        row = each.row
        offers.append(
            {
                "slug": row.slug,
                "name": row.name,
                "note": row.content_note,
                "cover": each.cover,
                "lacks": lacks,
            }
        )
    return offers
