"""The pictures of the bundled packs, drawn as layered SVG."""
