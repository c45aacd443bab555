"""How many faces each finder finds in composed group shots, and how many it makes up."""

import math
import statistics
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from scripts.bench.photos_options import parser_with_models
from scripts.bench.photos_sets import KINDS, GroupShot, group_shots
from studio.photos.pipeline import process_photo

# Never tune on this seed: pass another with --seed.
FROZEN_SEED = 2026
PHOTOS = 60
TARGETS = {"yunet": 0.95, "haar": 0.85}
MAX_FALSE_PER_PHOTO = 0.2


@dataclass
class Score:
    photos: int = 0
    faces: int = 0
    found: int = 0
    false: int = 0
    seconds: float = 0
    lean: list[float] = field(default_factory=list)

    def row(self, finder: str, kind: str) -> str:
        return (
            f"| {finder} | {kind} | {self.found} of {self.faces} ({self.found / self.faces:.1%}) "
            f"| {self.false} in {self.photos} | {statistics.median(self.lean or [0]):.1f}° "
            f"| {self.seconds / self.photos:.2f} s |"
        )


def score(shot: GroupShot, models: Path, totals: list[Score]) -> None:
    """A face is found by one tile centred within 0.6 face widths of it, and 1.5 to 3.5 face widths wide."""
    start = time.process_time()
    photo = process_photo(shot.jpeg, models)
    seconds = time.process_time() - start
    scale = shot.width / photo.width
    unclaimed = [tile.crop for tile in photo.tiles if tile.face_found]
    lean = []
    for person in shot.people:
        for crop in unclaimed:
            off_centre = math.dist((crop.x * scale, crop.y * scale), (person.x, person.y)) / person.face_width
            if off_centre <= 0.6 and 1.5 <= crop.size * scale / person.face_width <= 3.5:
                unclaimed.remove(crop)
                lean.append(abs(crop.angle - person.tilt))
                break
    for total in totals:
        total.photos += 1
        total.faces += len(shot.people)
        total.found += len(lean)
        total.false += len(unclaimed)
        total.seconds += seconds
        total.lean += lean


def main() -> None:
    parser = parser_with_models(__doc__)
    parser.add_argument("--seed", type=int, default=FROZEN_SEED)
    parser.add_argument("--photos", type=int, default=PHOTOS)
    options = parser.parse_args()

    scores = {finder: {kind: Score() for kind in (*KINDS, "all")} for finder in TARGETS}
    with tempfile.TemporaryDirectory() as no_models:
        for shot in group_shots(options.seed, max(len(KINDS), options.photos)):
            for finder, models in (("yunet", options.models), ("haar", Path(no_models))):
                score(shot, models, [scores[finder][shot.kind], scores[finder]["all"]])

    print("| Finder | Photos | Found | False faces | Median lean left | CPU a photo |\n" + "| --- " * 6 + "|")
    for finder, by_kind in scores.items():
        for kind, total in by_kind.items():
            print(total.row(finder, kind))
    for finder, target in TARGETS.items():
        total = scores[finder]["all"]
        met = total.found >= target * total.faces and total.false <= MAX_FALSE_PER_PHOTO * total.photos
        print(
            f"{finder}: {target:.0%} with at most one false face in five photos: {'met' if met else 'MISSED'}"
        )


if __name__ == "__main__":
    main()
