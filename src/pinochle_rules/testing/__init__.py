"""The conformance suite, and helpers for testing a house rule.

Wherever a function here takes rules, they may be a `Rules`, or the name or path to load them from.
`law_tests` and the module `strategies` need the `testing` extra.
"""

from pinochle_rules.testing.checking import LAWS, BrokenLaw, check, check_record
from pinochle_rules.testing.for_pytest import law_tests
from pinochle_rules.testing.helpers import play_out, play_to, stack
from pinochle_rules.testing.report import Report

__all__ = [
    "LAWS",
    "BrokenLaw",
    "Report",
    "check",
    "check_record",
    "law_tests",
    "play_out",
    "play_to",
    "stack",
]
