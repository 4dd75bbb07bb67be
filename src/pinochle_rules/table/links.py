"""The secrets that let a page in. Only their hashes are stored."""

import hmac
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from hashlib import sha256
from secrets import token_urlsafe
from typing import Literal, NamedTuple, TypeAlias

Role: TypeAlias = Literal["host", "seat", "onlooker"]
_BYTES = 18


class Link(NamedTuple):
    """What a secret stands for."""

    table: str
    role: Role
    seat: int | None = None


def new_host(key: str | None = None) -> str:
    """A request that is sent again has the same key, and so finds the table that it made."""
    return _derived(key, "host") if key else token_urlsafe(_BYTES)


def guest(host: str, seat: int | None) -> str:
    """The secret of a seat or of the onlookers.

    It follows from the host's, so the host can be shown it again though it is stored nowhere.
    """
    return _derived(host, f"seat {seat}")


def _derived(secret: str, purpose: str) -> str:
    digest = hmac.digest(secret.encode(), purpose.encode(), sha256)
    return urlsafe_b64encode(digest[:_BYTES]).decode()


def to_send(host: str, bots: Iterable[str | None]) -> dict[str, object]:
    """The secrets that the host hands out. A bot's seat has none."""
    seats = [None if bot else guest(host, seat) for seat, bot in enumerate(bots)]
    return {"seats": seats, "onlooker": guest(host, None)}


def hashed(secret: str) -> str:
    # A secret has 144 random bits, so a slow hash would add nothing.
    return sha256(secret.encode()).hexdigest()


def of_table(table: str, host: str, seats: int) -> dict[str, Link]:
    """A table's links, by their hashes."""
    links = {host: Link(table, "host"), guest(host, None): Link(table, "onlooker")}
    links |= {guest(host, seat): Link(table, "seat", seat) for seat in range(seats)}
    return {hashed(secret): link for secret, link in links.items()}
