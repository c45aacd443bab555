"""The computer's few remarks during a match. They rest on a watcher's view, so they can give nothing away."""

from random import Random

from studio.games.judgments import Phase, View

# Each fits on one line of a phone, and suits a child. The joke is always on the computer.
LINES = {
    "opening": (
        "Good luck. This is my poker face.",
        "Sixteen suspects. How exciting.",
        "I never blink. It is my one great gift.",
        "No peeking. I promise not to either.",
        "What a fine crowd. Let us judge them.",
        "I have been practising all millisecond.",
    ),
    "strike": ("We shall never speak of that guess.", "That was a practice guess."),
    "rival close": (
        "Is it warm in here, or is it my fan?",
        "No rush. Really. Take all day.",
        "I am perfectly calm. Beep.",
        "I would sweat, but it voids the warranty.",
    ),
    "close": (
        "I am putting on my detective hat.",
        "I feel a theory coming on.",
        "The plot thins.",
        "I am rehearsing my gracious smile.",
    ),
    "hunch": ("I am going by my gut. I have no gut.", "I call this method “guessing”.", "Eeny, meeny, miny…"),
    "typed": (
        "Writing your own? How fancy.",
        "Ooh, a home-made question.",
        "That one was not in the manual.",
    ),
    "behind": (
        "I am letting you get ahead. Probably.",
        "This is all part of my plan.",
        "You are rather good at this.",
    ),
    "ahead": (
        "I do love a good clatter of tiles.",
        "I would hum, but I already do.",
        "Not bad, for a box of wires.",
    ),
    "level": ("Neck and neck, and I have no neck.", "Hmm. Hmm, hmm, hmm.", "This beats doing spreadsheets."),
}
# After these many turns of its own. It is quiet on the others.
_TALKS_AFTER = (2, 4, 6)
_CLOSE = 2
_LEAD = 2


def remark(public: View, seat: int) -> str | None:
    """What the computer in `seat` says while its rival chooses a question. No line comes twice in a match."""
    if public.seat is not None:
        raise ValueError("A remark is made from a watcher's view.")
    if public.phase is not Phase.ASKING or public.turn == seat:
        return None
    own = [asked for asked in public.history if asked.asker == seat]
    if len(own) == len(public.history):
        return _line(public, "opening", 0)
    if own[-1].face is not None:
        return _line(public, "strike", public.strikes[seat])
    if len(own) not in _TALKS_AFTER:
        return None
    return _line(public, _occasion(public, seat), _TALKS_AFTER.index(len(own)))


def _occasion(public: View, seat: int) -> str:
    ours, theirs = public.standing[seat], public.standing[1 - seat]
    their_question = public.history[-2]
    occasions = {
        "rival close": theirs <= _CLOSE,
        "close": ours <= _CLOSE,
        "hunch": their_question.hunch,
        "typed": their_question.kind == "typed",
        "behind": ours >= theirs + _LEAD,
        "ahead": theirs >= ours + _LEAD,
    }
    return next((name for name, holds in occasions.items() if holds), "level")


def _line(public: View, occasion: str, number: int) -> str:
    lines = LINES[occasion]
    first = Random(" ".join([occasion, *(face.id for face in public.faces)])).randrange(len(lines))
    return lines[(first + number) % len(lines)]
