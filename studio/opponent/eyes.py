"""The computer's look at the photos."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from studio.opponent.sensitive import is_sensitive
from studio.pack.values import Face
from studio.photos.look.siglip import load_siglip
from studio.photos.look.vectors import Progress, Vectors


def open_eyes(models: Path, images: Path, cache: Path) -> "PhotoEyes | None":
    """`None` where SigLIP is not installed or is damaged."""
    model = load_siglip(models, cache)
    return PhotoEyes(Vectors(model, images, cache)) if model else None


class PhotoEyes:
    def __init__(self, vectors: Vectors) -> None:
        self._vectors = vectors

    def look_at(self, faces: Sequence[Face], progress: Progress | None = None) -> None:
        """Do the slow part now, calling `progress(done, in all)`."""
        self._vectors.of_tiles((face.image for face in faces), progress)

    def see_tag(self, tag: str, faces: Sequence[Face]) -> Mapping[str, float] | None:
        return self.see_phrase(f"with {tag}", faces)

    def see_phrase(self, phrase: str, faces: Sequence[Face]) -> Mapping[str, float] | None:
        if is_sensitive(phrase):
            return None
        tiles = self._vectors.of_tiles(face.image for face in faces)
        asked, plain = self._vectors.of_texts([f"a photo of a person {phrase}", "a photo of a person"])
        seen = {d: float(1 / (1 + np.exp(-150 * (v @ (asked - plain) - 0.01)))) for d, v in tiles.items()}
        return {face.id: seen.get(face.image, 0.5) for face in faces}

    def judge_line(self, line: str, faces: Sequence[Face]) -> Mapping[str, float] | None:
        return self.see_phrase(line, faces)

    def suggest_tags(self, faces: Sequence[Face]) -> dict[str, tuple[str, ...]]:
        seen = {tag: self.see_tag(tag, faces) or {} for tag in ("glasses", "beard", "hat")}
        return {face.id: tuple(tag for tag in seen if seen[tag].get(face.id, 0) > 0.8) for face in faces}
