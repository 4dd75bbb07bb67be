"""What is legal in a rules file, and surely not meant."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from pinochle_rules.rules.settings import Settings


class RulesWarning(Struct, frozen=True, order=True):
    """Something in the rules that is legal, but surely not what was meant.

    Attributes:
        key: The dotted key of the option or the house rule.
        message: Words that say where the key was set, what is odd, and how to mend it.
    """

    key: str
    message: str

    def __str__(self) -> str:
        return self.message


def read_warnings(
    settings: Settings, answers: Iterable[Mapping[str, str]]
) -> tuple[RulesWarning, ...]:
    """The plugins' answers, each worded as an error about that key would be."""
    said = [(key, words) for answer in answers for key, words in answer.items() if words]
    found = {RulesWarning(key, str(settings.error(words, [key], "warning"))) for key, words in said}
    return tuple(sorted(found))
