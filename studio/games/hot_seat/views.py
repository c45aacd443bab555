"""A game as one seat, or a TV, may see it. Phones and computers are given the same."""

from typing import Literal, TypedDict, cast

from studio.games.hot_seat import scoring, timing
from studio.games.hot_seat.awards import Award, FaceView, awards
from studio.games.hot_seat.dealing import HAND_CARDS, QUESTIONS, Timers
from studio.games.hot_seat.state import Lock, Phase, Question, State, Void

Todo = Literal["pick", "judge", "answer", "lock"]


class CardView(TypedDict):
    text: str
    written: bool


class Verdict(TypedDict):
    text: str
    picker: int
    votes: list[int]
    judges: int
    top: list[int]
    answer: bool | None


class Guess(TypedDict):
    player: int
    face: int
    after: int
    points: int


class Result(TypedDict):
    secret: int
    void: Void | None
    guesses: list[Guess]
    points: list[int]


class Final(TypedDict):
    ranking: list[scoring.Place]
    winners: list[int]
    awards: list[Award]


class OwnLock(TypedDict):
    face: int
    after: int
    worth: int | None


class Own(TypedDict):
    """What only this seat sees."""

    seat: int
    role: Literal["hot_seat", "guesser", "next", "left"]
    todo: Todo | None
    secret: int | None
    hand: list[str] | None
    fits: list[int] | None
    said: bool | None
    misses: list[int]
    standing: list[int]
    can_lock: bool
    lock: OwnLock | None


class Shared(TypedDict):
    """What every screen sees. A face is its position on the board, and a player is their seat."""

    phase: Phase
    step: int
    began_at: float
    ends_at: float | None
    paused: Literal["host", "empty"] | None
    seconds_left: float | None
    timers: Timers
    round: int
    rounds: int
    question: int
    questions: int
    hot_seat: int
    picker: int | None
    writing: bool
    faces: list[FaceView]
    card: CardView | None
    waiting_for: list[int]
    locked: list[int]
    worth: int | None
    worth_next: int | None
    last_call: bool
    missed: int
    history: list[Verdict]
    scores: list[int]
    status: list[Literal["playing", "next", "left"]]
    result: Result | None
    final: Final | None


class View(Shared):
    me: Own | None


def view(state: State, seat: int | None) -> View:
    if not state.shown:
        state.shown.update(_shared(state))
    shared = cast(Shared, state.shown)
    return {**shared, "me": None if seat is None else _own(state, seat, shared)}


def _shared(state: State) -> Shared:
    played, held = state.round, state.held_at is not None and state.closes_at is None
    end, card = timing.deadline(state), _card(state)
    history = [_verdict(question, question.answer) for question in played.asked]
    if state.phase is Phase.VERDICT and card:
        history.append(_verdict(card, None))
    playing = {played.hot_seat, *played.guessers}
    more_to_come = state.in_round and len(played.asked) < QUESTIONS
    return {
        "phase": state.phase,
        "step": state.step,
        "began_at": state.began_at,
        "ends_at": None if held else end,
        "paused": "host" if state.paused else "empty" if held else None,
        "seconds_left": max(0, end - state.clock) if held and end is not None else None,
        "timers": state.timers,
        "round": len(state.rounds),
        "rounds": state.planned_rounds,
        "question": len(played.asked) + (state.phase in (Phase.PICK, Phase.JUDGE, Phase.VERDICT)),
        "questions": QUESTIONS,
        "hot_seat": played.hot_seat,
        "picker": played.picker,
        "writing": state.writing,
        "faces": [{"name": face.name, "image": face.image} for face in state.faces_of(played)],
        "card": {"text": card.text, "written": card.written} if card else None,
        "waiting_for": timing.waiting_for(state),
        "locked": [lock.player for lock in played.locks],
        "worth": scoring.worth(state, played.answers),
        "worth_next": scoring.worth(state, played.answers + 1) if more_to_come else None,
        "last_call": timing.is_last_call(state),
        "missed": played.missed,
        "history": history,
        "scores": scoring.totals(state),
        "status": [
            "left" if seat in state.left else "playing" if seat in playing else "next"
            for seat in range(state.seats)
        ],
        "result": None if state.in_round else _result(state),
        "final": _final(state) if state.phase is Phase.OVER else None,
    }


def _card(state: State) -> Question | None:
    return state.round.asked[-1] if state.phase is Phase.ANSWER else state.round.asking


def _verdict(question: Question, answer: bool | None) -> Verdict:
    votes = question.votes
    most = max(votes)
    return {
        "text": question.text,
        "picker": question.picker,
        "votes": votes,
        "judges": len(question.fits),
        "top": [face for face, count in enumerate(votes) if count == most > 0],
        "answer": answer,
    }


def _result(state: State) -> Result:
    played = state.round
    return {
        "secret": played.board.secret,
        "void": played.void,
        "guesses": [
            Guess(
                player=lock.player,
                face=lock.face,
                after=lock.after,
                points=scoring.points_for(state, played, lock),
            )
            for lock in played.locks
        ],
        "points": [(played.points or {}).get(seat, 0) for seat in range(state.seats)],
    }


def _final(state: State) -> Final:
    return {"ranking": scoring.ranking(state), "winners": scoring.winners(state), "awards": awards(state)}


def _own(state: State, seat: int, shared: Shared) -> Own:
    played, card, status = state.round, _card(state), shared["status"][seat]
    hot, lock, misses = seat == played.hot_seat, played.lock_of(seat), played.misses(seat)
    guessing, fewest = status == "playing" and not hot, min(misses)
    picking = guessing and state.phase is Phase.PICK and seat == played.picker
    fits = card.fits.get(seat) if card else None
    return {
        "seat": seat,
        "role": status if status != "playing" else "hot_seat" if hot else "guesser",
        "todo": _todo(state, hot) if seat in shared["waiting_for"] else None,
        "secret": played.board.secret if hot else None,
        "hand": [state.deal.cards[index] for index in played.deck[:HAND_CARDS]] if picking else None,
        "fits": None if fits is None else sorted(fits),
        "said": card.answer if card and hot else None,
        "misses": misses,
        "standing": [face for face, count in enumerate(misses) if count == fewest],
        "can_lock": guessing and state.in_round and lock is None and shared["worth"] is not None,
        "lock": _own_lock(state, lock) if lock else None,
    }


def _own_lock(state: State, lock: Lock) -> OwnLock:
    return {"face": lock.face, "after": lock.after, "worth": scoring.worth(state, lock.after)}


def _todo(state: State, hot: bool) -> Todo:
    if state.phase is Phase.JUDGE:
        return "answer" if hot else "judge"
    return "pick" if state.phase is Phase.PICK else "lock"
