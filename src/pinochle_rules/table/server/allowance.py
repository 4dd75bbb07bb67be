"""What one address or socket may ask of the server."""

from time import monotonic

from anyio import CapacityLimiter

from pinochle_rules import PinochleError

AT_ONCE, A_SECOND = 100, 20
"""The rate of requests from one address, and of messages on one socket."""


class Allowance:
    """It is a bucket of tokens."""

    def __init__(self) -> None:
        self._left, self._at = float(AT_ONCE), monotonic()
        self.one_at_a_time = CapacityLimiter(1)
        """For reading its rules and files, so that a flood of them takes only one thread."""

    def spend(self) -> None:
        now = monotonic()
        self._left, self._at = min(self._left + (now - self._at) * A_SECOND, AT_ONCE), now
        if self._left < 1:
            message = f"That is more than {A_SECOND} requests a second. Wait, and try again."
            raise PinochleError(message, "too_fast")
        self._left -= 1
