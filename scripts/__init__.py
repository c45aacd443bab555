"""Tools for maintainers. None of this ships in the wheel."""
