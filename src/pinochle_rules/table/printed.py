"""A table's rules in players' words, as a tree, so that a page never parses markup.

Each node is a text, or a list of an HTML tag and its children.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import Any, TypeAlias

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from pinochle_rules import Rules

Node: TypeAlias = str | list[Any]
_MARKDOWN = MarkdownIt("zero").enable(
    ["heading", "list", "table", "emphasis", "backticks", "escape", "entity"]
)
_FOR_PROGRAMMERS = "Options that differ"
"""It heads a list of keys, which says again what is marked as changed above it."""


def tree(rules: Rules, *, marks_changes: bool) -> list[Node]:
    text = rules.describe() if marks_changes else rules.describe().replace(" **(changed)**", "")
    own = {each.name: each.summary for each in rules.plugins if each.heading == "rule"}
    title, *nodes = _nodes(SyntaxTreeNode(_MARKDOWN.parse(text)))
    wanted = takewhile(lambda x: x[0] != "h2" or not x[1].startswith(_FOR_PROGRAMMERS), nodes)
    return [title, *(_reworded(node, own) for node in wanted)]


def label(name: str) -> str:
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


def _nodes(parent: SyntaxTreeNode) -> Iterator[Node]:
    for child in parent.children:
        if child.type == "inline" or child.hidden:
            yield from _nodes(child)
        elif child.tag:
            yield [child.tag, *(_nodes(child) if child.is_nested else [child.content])]
        else:
            yield child.content


def _reworded(node: Node, own: Mapping[str, str]) -> Node:
    """What is left as `code` is a word that a player says."""
    match node:
        case str():
            # The ten is T in notation, and 10 on a card. Before what it is worth, it needs a word.
            return re.sub(r"\bT\b", "10", re.sub(r"\bT(?= \d)", "ten", node))
        case ["li", ["code", name], str(after), *rest] if after.startswith(":"):
            if name in own:  # A family's sentence stays just as they wrote it.
                marks = [each for each in rest if each[:1] == ["strong"]]
                return ["li", ["b", label(name)], f": {own[name]} ", *marks]
            return ["li", ["b", label(name)], *_children([after, *rest], own)]
        case ["code", _]:
            return node
    return [node[0], *_children(node[1:], own)]


def _children(nodes: list[Node], own: Mapping[str, str]) -> Iterator[Node]:
    names_rules = False
    for node in nodes:
        if isinstance(node, str):
            names_rules = node.endswith("But see ") or (names_rules and node in (", ", " and "))
        elif node[0] == "code" and names_rules:
            node = f"“{label(node[1])}”"
        yield _reworded(node, own)
