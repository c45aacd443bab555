"""The fonts of a PDF: ours, and then this computer's own for emoji and other scripts."""

from importlib.resources import files

import typst

_EMOJI = ["Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji"]
# Left to itself, Typst would take any font with a similar name, however ornate.
_ALPHABETS = [
    *("Segoe UI", "Nirmala UI", "Leelawadee UI", "Ebrima"),  # Windows
    *("Helvetica Neue", "Geeza Pro", "Arial", "Kohinoor Devanagari", "Thonburi"),  # macOS
    *("Noto Sans", "Noto Sans Arabic", "Noto Sans Hebrew", "Noto Sans Devanagari", "Noto Sans Thai"),
    "DejaVu Sans",
]
# Recent Macs keep PingFang in a form that only Apple's software can draw.
_CHINESE = ["Microsoft YaHei", "Microsoft JhengHei", "Hiragino Sans GB", "Heiti SC", "Noto Sans CJK SC"]
_JAPANESE = ["Yu Gothic", "Meiryo", "Hiragino Sans", "Noto Sans CJK JP"]
_KOREAN = ["Malgun Gothic", "Apple SD Gothic Neo", "Noto Sans CJK KR"]
_LAST = ["Segoe UI Symbol", "Arial Unicode MS"]


def find_fonts() -> typst.Fonts:
    ours = files("fontpkg_bricolage_grotesque") / "files"
    return typst.Fonts(include_system_fonts=True, include_embedded_fonts=False, font_paths=[str(ours)])


def preferences(families: list[str]) -> dict[str, list[str]]:
    """The families to try in turn. Japanese has its own forms of the Chinese characters."""
    ours = [family for family in families if family.startswith("Bricolage Grotesque")]

    def present(*eastern: str) -> list[str]:
        return ours + [each for each in (*_EMOJI, *_ALPHABETS, *eastern, *_LAST) if each in families]

    return {
        "usual": present(*_CHINESE, *_KOREAN, *_JAPANESE),
        "japanese": present(*_JAPANESE, *_CHINESE, *_KOREAN),
    }
