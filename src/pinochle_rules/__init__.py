"""Pinochle for any table, with house rules as plugins."""

from importlib import import_module
from typing import TYPE_CHECKING

from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Card, Cards, Deck, Rank, Suit, parse_cards
from pinochle_rules.core.deal import Deal, Trick
from pinochle_rules.core.declarations.kinds import DealEnding, PlayerCall
from pinochle_rules.core.dispatch.only import only
from pinochle_rules.core.errors import (
    IllegalAction,
    NotationError,
    PinochleError,
    PluginError,
    RecordError,
    Refusal,
    RulesError,
)
from pinochle_rules.core.events import Event
from pinochle_rules.core.history import Turn
from pinochle_rules.core.hookspecs import Hooks, hookimpl
from pinochle_rules.core.log import Pile
from pinochle_rules.core.melds import Meld, MeldCount, MeldRow, Name
from pinochle_rules.core.phases import Phase, Phases
from pinochle_rules.core.sight import Clue, PlayedCard, SeenPile
from pinochle_rules.core.tally import (
    Fact,
    Goal,
    Ledger,
    Line,
    Outcome,
    Payment,
    Row,
    Standing,
    Tally,
    Team,
    Verdict,
)
from pinochle_rules.core.text.sentences import Sentence
from pinochle_rules.core.text.vocabulary import Words
from pinochle_rules.core.version import __version__
from pinochle_rules.game.choices import Choice
from pinochle_rules.game.game import Game, View
from pinochle_rules.rules.finder import MeldTable, Preset
from pinochle_rules.rules.meld_tables import build_meld_rows
from pinochle_rules.rules.plugin import Plugin, load_plugin
from pinochle_rules.rules.rules import Rules
from pinochle_rules.rules.scale import Points, Total
from pinochle_rules.rules.warnings import RulesWarning

if TYPE_CHECKING:
    from pinochle_rules.drawing.contrast import Contrast
    from pinochle_rules.notes.position import Position
    from pinochle_rules.rules.catalogue import Listing, catalogue
    from pinochle_rules.sheet.rows import Adjustment
    from pinochle_rules.sheet.sheet import ScoreSheet
    from pinochle_rules.tracing.trace import Trace
    from pinochle_rules.tracing.tracer import Answer, Call
else:
    # An app that only plays has no need of these, so each is imported when it is first asked for.
    _HOMES = {
        "Contrast": "drawing.contrast",
        "Position": "notes.position",
        "Listing": "rules.catalogue",
        "catalogue": "rules.catalogue",
        "Adjustment": "sheet.rows",
        "ScoreSheet": "sheet.sheet",
        "Trace": "tracing.trace",
        "Answer": "tracing.tracer",
        "Call": "tracing.tracer",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *_HOMES]


__all__ = [
    "Action",
    "Adjustment",
    "Answer",
    "Call",
    "Card",
    "Cards",
    "Choice",
    "Clue",
    "Contrast",
    "Deal",
    "DealEnding",
    "Deck",
    "Event",
    "Fact",
    "Game",
    "Goal",
    "Hooks",
    "IllegalAction",
    "Ledger",
    "Line",
    "Listing",
    "Meld",
    "MeldCount",
    "MeldRow",
    "MeldTable",
    "Name",
    "NotationError",
    "Outcome",
    "Payment",
    "Phase",
    "Phases",
    "Pile",
    "PinochleError",
    "PlayedCard",
    "PlayerCall",
    "Plugin",
    "PluginError",
    "Points",
    "Position",
    "Preset",
    "Rank",
    "RecordError",
    "Refusal",
    "Row",
    "Rules",
    "RulesError",
    "RulesWarning",
    "ScoreSheet",
    "SeenPile",
    "Sentence",
    "Standing",
    "Suit",
    "Tally",
    "Team",
    "Total",
    "Trace",
    "Trick",
    "Turn",
    "Verdict",
    "View",
    "Words",
    "__version__",
    "build_meld_rows",
    "catalogue",
    "hookimpl",
    "load_plugin",
    "only",
    "parse_cards",
]
