"""The pace of a table, and how far a claimed reaction time is believed. Times are whole milliseconds.

Stored games replay through these numbers, so changing one changes the stored format.
"""

HOLD_MS = 1500
"""New cards stay uncovered this long, match or no match, so the pace gives nothing away."""
FASTEST_REACTION_MS = 100
"""Nobody sees a card and answers it sooner."""
SLACK_MS = 80
"""Credit beyond the round trip, for jitter, the server's own work and drawing a frame."""
MAX_CREDIT_MS = 400
"""The most lag that is forgiven, and so the longest that a faster call can still be on its way."""
AFTERTHOUGHT_MS = 300
"""A call this soon after a new card may have been meant for the one before."""
BRISK_SPEED = 5
"""How many times faster the table plays once only computers hold cards."""


def believed_reaction(claimed_ms: int, observed_ms: int, round_trip_ms: int) -> int:
    """The reaction time that a call races with.

    `observed_ms` runs from the turn-up to the call's arrival on the server's clock. The claim may be
    shorter by what the connection explains and no more. An impossible claim gets no credit at all.
    """
    if not FASTEST_REACTION_MS <= claimed_ms <= observed_ms:
        return max(observed_ms, FASTEST_REACTION_MS)
    credit = min(max(round_trip_ms, 0) + SLACK_MS, MAX_CREDIT_MS)
    return max(claimed_ms, observed_ms - credit)
