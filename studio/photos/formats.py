"""Which files are photos, and what to tell a person about the ones that are not."""

import re

PILLOW_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "BMP", "TIFF")
HEAD_BYTES = 512

EMPTY = "This file is empty."
CUT_SHORT = "This photo is cut short or damaged. Try copying it again."
_TYPES = "JPEG, HEIC, PNG, WebP, AVIF, GIF, BMP or TIFF"
_RAW = "This is a camera's raw file. Save it as a JPEG first."

_PHOTO = (
    rb"\xff\xd8|\x89PNG|GIF8|RIFF....WEBP|II[*+]\0|MM\0[*+]|BM....\0\0\0\0"
    rb"|....ftyp(hei[cxms]|hev[cxms]|mif1|msf1|avi[fs])"
)
_OTHER_KINDS = (
    (rb"....ftypcrx|FUJIFILMCCD|IIRO|IIU\0", _RAW),
    (rb"....ftypM4A|RIFF....WAVE|ID3|OggS|fLaC", "This is a sound file, not a photo."),
    (
        rb"....(ftyp|moov|mdat|wide)|RIFF....AVI |\x1a\x45\xdf\xa3|\0\0\x01\xba|FLV\x01",
        "This is a video, not a photo. Take a screenshot of the moment you want.",
    ),
    (rb"\s*%PDF", "This is a PDF, not a photo. Take a screenshot of the picture in it."),
    (rb"PK\x03\x04|Rar!|7z\xbc\xaf|\x1f\x8b", "This is a zip archive or a document, not a photo."),
    (rb".*<(?i:!doctype html|html)", "This is a web page, not a photo. Save the picture itself."),
    (rb".*<svg", "This is an SVG drawing. Save it as a PNG first."),
    (rb"8BPS", "This is a Photoshop file. Save it as a JPEG or PNG first."),
    (rb"\xff\x0a|\0\0\0\x0cJXL ", "This is a JPEG XL picture. Save it as a JPEG or PNG first."),
    (rb"\0\x05\x16\x07", "This is a Mac's note about a file, not the photo itself."),
)


def why_unreadable(head: bytes) -> str:
    """The cause to report for a file that starts with `head` and did not decode."""
    if re.match(_PHOTO, head, re.DOTALL):
        return CUT_SHORT
    return other_kind(head) or f"This is not a photo that the Studio can read. Use {_TYPES}."


def other_kind(head: bytes) -> str | None:
    """What the file is instead of a photo, where its first bytes tell."""
    # Photos and videos share the "ftyp" container.
    if re.match(_PHOTO, head, re.DOTALL):
        return None
    return next((cause for start, cause in _OTHER_KINDS if re.match(start, head, re.DOTALL)), None)
