"""The author's say on which cards fit one face."""

from collections.abc import Mapping

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.library.contents import card_of, face_of
from studio.library.editing import one_step
from studio.library.faces import review_word
from studio.pack.fits import card_fits
from studio.pack.vocabulary import TRAITS
from studio.storage.rows import CardRow, FaceRow


def fit_face(
    session: Session, pack_id: str, face_id: str, words: Mapping[str, bool], cards: Mapping[str, bool]
) -> None:
    """One undo step. A card gains a mark only where it does not already give that verdict."""
    with one_step(session, pack_id) as edit:
        row = edit.get(FaceRow, face_id)
        edit.label = f"choose the cards that fit {row.name}"
        # A pack's own word goes where its other faces have it.
        traits = set(TRAITS).union(*session.scalars(select(FaceRow.traits).filter_by(pack_id=pack_id)))
        # Each "no" goes first: "no hat" would take away a cap that was just given.
        for word in sorted(words, key=words.__getitem__):
            review_word(
                session, pack_id, word, "traits" if word in traits else "tags", {face_id: words[word]}
            )
        face = face_of(row)
        for card in edit.rows(CardRow, cards):
            if card_fits(card_of(card, {face_id}), face) != cards[card.id]:
                edit.change(card, {"marks": card.marks | {face_id: cards[card.id]}})
