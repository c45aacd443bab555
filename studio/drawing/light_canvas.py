"""The same picture in less SVG, for the preview, which a browser paints again after every pick."""

from itertools import groupby

from studio.drawing import curves
from studio.drawing.canvas import Canvas
from studio.drawing.curves import Points


class LightCanvas(Canvas):
    """Lines have fewer points, and neighbours with the same clip share it. Tiles never use it."""

    def __init__(self) -> None:
        super().__init__()
        self._clips: dict[int, str] = {}

    def _data(self, points: Points) -> str:
        return super()._data(curves.thinned(points))

    def _path(self, attributes: str, clip: str) -> None:
        self._clips[len(self.elements)] = clip
        super()._path(attributes, "")

    def markup(self) -> str:
        runs = []
        for clip, run in groupby(enumerate(self.elements), lambda each: self._clips.get(each[0], "")):
            paths = "".join(element for _, element in run)
            runs.append(f'<g clip-path="url(#{clip})">{paths}</g>' if clip else paths)
        return "".join(runs)
