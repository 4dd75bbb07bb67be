"""Each event that holds no secret is written to a log."""

import logging

from pinochle_rules import Event, hookimpl

_log = logging.getLogger("pinochle.table")


@hookimpl
def pinochle_on_event(event: Event) -> None:
    # An observer hears every secret, so it must choose what to pass on.
    if not event.private:
        _log.info("%s", event.text)
