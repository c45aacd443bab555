"""A game and the packs on offer for it, as the set-up page and the room's page are told of them."""

from dataclasses import asdict

from sqlalchemy.orm import Session

from studio.games.base import Level
from studio.library.packs import DEFAULT_PACK, list_packs, rating_counts
from studio.pack.limits import MIN_CARDS
from studio.pack.ratings import LIMIT_CHOICES, chosen_limit, number_left, what_is_left
from studio.rooms.drivers import DRIVERS
from studio.rooms.seating import MAX_PLAYER_NAME_CHARS
from studio.storage.rows.base import Json

TITLES = {name: driver.title for name, driver in DRIVERS.items()}

PARTY_GAME = max(DRIVERS, key=lambda name: DRIVERS[name].most_seats)
"""What “Play with friends” opens, since it has room for whoever comes. The lobby can change it."""


def described(game: str, *, online: bool) -> Json:
    """What a room's scripts need to know of its game."""
    driver = DRIVERS[game]
    return {
        "game": game,
        "title": driver.title,
        "drop_in": driver.drop_in,
        "avatars": driver.avatars,
        "fewest_seats": driver.fewest_seats,
        "most_seats": driver.most_seats,
        "games": [
            {"key": name}
            | {key: getattr(each, key) for key in ("title", "pitch", "fewest_seats", "most_seats")}
            for name, each in DRIVERS.items()
        ],
        "manual": next((page for page, _ in driver.manual), None),
        # Pairs, because a page's JSON has its keys sorted.
        "settings": [asdict(each) | {"choices": list(each.choices.items())} for each in driver.settings],
        "plain_deck": driver.plain_deck and driver.plain_deck.name,
        "shares_devices": driver.sharing.allowed(online=online),
        "drafts": sorted(driver.drafts),
        "levels": list(Level),
        "most_name_chars": MAX_PLAYER_NAME_CHARS,
    }


def switches_of(game: str) -> list[Json]:
    return [
        {"name": each.name, "label": each.label, "hint": each.hint, "default": each.default}
        for each in DRIVERS[game].settings
        if not each.choices
    ]


def packs_for(session: Session, game: str) -> list[Json]:
    """Every pack, with what it lacks for this game. `limit_notes` tells what its audience leaves."""
    return [
        {
            "slug": each.row.slug,
            "name": each.row.name,
            "distinction": each.label.distinction,
            "label": str(each.label),
            "note": each.row.content_note,
            "cover": each.cover,
            "lacks": DRIVERS[game].lacks(each.readiness.with_every_card),
        }
        for each in list_packs(session)
    ]


def default_pack(game: str, packs: list[Json]) -> str | None:
    if DRIVERS[game].plain_deck:
        return None
    playable = [pack["slug"] for pack in packs if not pack["lacks"]]
    return DEFAULT_PACK if DEFAULT_PACK in playable else next(iter(playable), None)


def limit_notes(session: Session) -> dict[str, dict[str, Json]]:
    """By slug and then by rating limit: what it leaves of that pack, and whether that is too few."""
    notes: dict[str, dict[str, Json]] = {}
    for (slug, audience), ratings in rating_counts(session).items():
        limits = {choice: chosen_limit(choice, audience) for choice in LIMIT_CHOICES}
        notes[slug] = {
            choice: {"note": note, "too_few": number_left(ratings, limit) < MIN_CARDS}
            for choice, limit in limits.items()
            if (note := what_is_left(ratings, limit))
        }
    return notes
