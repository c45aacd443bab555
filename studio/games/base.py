"""What both games share."""

from studio.errors import StudioError


class IllegalMove(StudioError):
    """The rules do not allow this move now. The message says why."""
