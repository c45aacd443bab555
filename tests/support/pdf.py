"""Measuring a printed PDF as someone with a ruler would. Lengths are millimetres from the top left."""

import unicodedata
from collections import Counter
from contextlib import closing
from dataclasses import dataclass

import cv2
import numpy as np
import pypdfium2

MM = 25.4 / 72
PIXELS_PER_MM = 6


@dataclass
class Shape:
    """A large patch of ink: a card's frame and all within it."""

    box: tuple
    """Left, top, right, bottom."""
    letters: list
    """Each with its x and y."""

    @property
    def middle(self):
        return np.reshape(self.box, (2, 2)).mean(axis=0)

    @property
    def size(self):
        return np.subtract(self.box[2:], self.box[:2])

    @property
    def text(self):
        return "".join(letter for letter, *_ in self.letters)

    @property
    def middle_of_text(self):
        return np.mean([place for _, *place in self.letters], axis=0)


@dataclass
class Sheet:
    size: tuple
    text: str
    shapes: list
    """In reading order."""
    grey: np.ndarray

    def is_inked(self, x, y):
        column, row = round(x * PIXELS_PER_MM), round(y * PIXELS_PER_MM)
        return self.grey[row - 2 : row + 3, column - 2 : column + 3].min() < 200


def letters_of(text):
    """For comparing texts whatever their direction, joining forms and line breaks."""
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16")
    return Counter(c for c in unicodedata.normalize("NFKD", whole) if not c.isspace() and c != "\u200b")


def read_pdf(data):
    with closing(pypdfium2.PdfDocument(data)) as document:
        return [_sheet(page) for page in document]


def _sheet(page):
    width, height = (side * MM for side in page.get_size())
    words = page.get_textpage()
    letters = []
    for index in range(words.count_chars()):
        # PDFium has its own code for a hyphen that ends a line.
        letter = chr(pypdfium2.raw.FPDFText_GetUnicode(words, index)).replace("\x02", "-")
        left, bottom, right, top = words.get_charbox(index)
        if not letter.isspace():
            letters.append((letter, (left + right) / 2 * MM, height - (top + bottom) / 2 * MM))
    grey = np.array(page.render(scale=PIXELS_PER_MM * MM).to_pil().convert("L"))
    outlines, _ = cv2.findContours((grey < 150).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    across, down = width / grey.shape[1], height / grey.shape[0]
    shapes = []
    for x, y, wide, tall in map(cv2.boundingRect, outlines):
        if min(wide, tall) > 10 * PIXELS_PER_MM:
            box = x * across, y * down, (x + wide) * across, (y + tall) * down
            inside = [each for each in letters if box[0] < each[1] < box[2] and box[1] < each[2] < box[3]]
            shapes.append(Shape(box, inside))
    shapes.sort(key=lambda shape: (round(shape.box[1] / 5), shape.box[0]))
    return Sheet((width, height), "".join(letter for letter, *_ in letters), shapes, grey)
