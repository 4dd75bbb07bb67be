"""The rules and bots that this server offers, and a table's rules as a page shows them."""

from collections.abc import Iterator, Sequence

from anyio import CapacityLimiter
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from pinochle_rules import PinochleError, Rules, RulesError, bots, catalogue, load_plugin
from pinochle_rules.table import limits
from pinochle_rules.table.messages import Json
from pinochle_rules.words import printable, suggest

_MARKDOWN = MarkdownIt("zero").enable(
    ["heading", "list", "table", "emphasis", "backticks", "escape", "entity"]
)
_NO_FILES = (
    "Pasted rules can extend a variant or a preset, but no file. "
    'Paste what "pinochle rules FILE --toml" prints, which has it all.'
)


class Rulebook:
    """All that is installed is imported here, so that no rules from a page import anything."""

    def __init__(self, files: Sequence[str]) -> None:
        self.plugins = [load_plugin(file) for file in files]
        listed = catalogue(plugins=self.plugins)
        self._bots = bots.available()
        self.one_at_a_time = CapacityLimiter(1)
        """For reading strangers' rules, so that a flood of them leaves threads for the moves."""
        self.offer = {
            "starts": [
                {"name": each.name, "kind": each.kind, "summary": each.summary}
                for each in listed
                if each.kind in ("variant", "preset")
            ],
            "fits": {each.name: each.fits for each in listed if each.kind == "plugin"},
            "schema": Rules.json_schema(plugins=self.plugins),
            "bots": self._bots,
        }

    def read(self, given: str | Json) -> Rules:
        try:
            if isinstance(given, str):
                rules = Rules.from_toml(given, available=self.plugins)
            else:
                rules = Rules.from_dict(given, available=self.plugins)
        except RulesError as error:
            if error.code == "path_in_text":
                error.args = (_NO_FILES,)
            raise
        limits.check_rules(rules)
        return rules

    def check_bot(self, name: str | None) -> None:
        if name is not None and name not in self._bots:
            message = f'There is no bot "{name[:40]}". {suggest(name, self._bots)}'
            raise PinochleError(printable(message), "unknown_bot")


def described(rules: Rules) -> Json:
    return {
        "rules": rules.to_dict(),
        "toml": rules.to_toml(),
        "description": [*_elements(SyntaxTreeNode(_MARKDOWN.parse(rules.describe())))],
        "warnings": [{"key": each.key, "message": each.message} for each in rules.warnings],
        "sides": rules.sides,
        "melds": {name: row.value for name, row in rules.meld_rows.items()},
    }


def _elements(node: SyntaxTreeNode) -> Iterator[object]:
    """Texts, and lists of a tag and its children, so that a page never parses markup."""
    for child in node.children:
        if child.type == "inline" or child.hidden:
            yield from _elements(child)
        elif child.tag:
            yield [child.tag, *(_elements(child) if child.is_nested else [child.content])]
        else:
            yield child.content
