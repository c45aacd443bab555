"""Render the home-screen icons from the logo: python -m scripts.draw_icons"""

from pathlib import Path

import resvg_py

STATIC = Path(__file__).resolve().parent.parent / "studio" / "web" / "static"
SIZES = (180, 192, 512)


def main() -> None:
    # The margin keeps the logo inside the circle that a phone may cut the icon to.
    logo = (STATIC / "logo.svg").read_text().replace('viewBox="0 0 64 64"', 'viewBox="-13 -12 90 90"')
    for size in SIZES:
        png = resvg_py.svg_to_bytes(svg_string=logo, width=size, height=size, background="#f9efdc")
        (STATIC / "app" / f"icon-{size}.png").write_bytes(bytes(png))


if __name__ == "__main__":
    main()
