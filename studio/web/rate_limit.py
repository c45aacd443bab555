"""Token buckets that keep one guest from crowding out the rest."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass

from studio.errors import StudioError

_BUCKETS = 20_000


class TooFast(StudioError):
    """The caller has used up their share for now."""


@dataclass(frozen=True, slots=True)
class Rate:
    burst: int
    per_second: float
    complaint: str = "That was a lot of requests at once. Wait a moment and try again."


class RateLimiter:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._buckets: OrderedDict[tuple[Rate, str], tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, rate: Rate, who: str) -> None:
        with self._lock:
            now = self._clock()
            tokens, then = self._buckets.pop((rate, who), (rate.burst, now))
            tokens = min(rate.burst, tokens + (now - then) * rate.per_second)
            self._buckets[rate, who] = (tokens - 1 if tokens >= 1 else tokens, now)
            if len(self._buckets) > _BUCKETS:
                self._buckets.popitem(last=False)
        if tokens < 1:
            raise TooFast(rate.complaint)
