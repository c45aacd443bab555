"""The `Card` that a stored row stands for, to the library and to the rooms alike."""

from collections.abc import Container

from studio.pack.values import Card
from studio.storage.rows import CardRow


def card_of(row: CardRow, face_ids: Container[str] | None) -> Card:
    """With its marks for these faces, or for any if that is `None`."""
    if row.in_doubt:
        # Its fits were made for another text, and count for nothing until the owner says that they hold.
        return Card(row.id, row.text, rating=row.rating, borrowed=row.borrowed)
    # A deleted face's marks stay in the row, so that undo brings them back.
    marks = {face: mark for face, mark in row.marks.items() if face_ids is None or face in face_ids}
    return Card(row.id, row.text, tuple(row.suits), tuple(row.unless), marks, row.rating, row.borrowed)
