"""Pinochle for any table, with house rules as plugins."""

from pinochle_rules.config.catalogue import Listing, MeldTable, Preset, catalogue
from pinochle_rules.config.meld_tables import build_meld_rows
from pinochle_rules.config.only import only
from pinochle_rules.config.plugin import Plugin, load_plugin
from pinochle_rules.config.scale import Points, Total
from pinochle_rules.config.table_words import Words
from pinochle_rules.config.warnings import RulesWarning
from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Card, Cards, Deck, Rank, Suit, parse_cards
from pinochle_rules.core.deal import Trick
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
from pinochle_rules.core.hookspecs import Hooks, hookimpl
from pinochle_rules.core.log import Pile
from pinochle_rules.core.melds import Meld, MeldCount, MeldRow, Name
from pinochle_rules.core.phases import Phase, Phases
from pinochle_rules.core.sentences import Sentence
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
from pinochle_rules.core.version import __version__
from pinochle_rules.core.view import Clue, PlayedCard, SeenPile
from pinochle_rules.game import Game, View
from pinochle_rules.history import Turn
from pinochle_rules.public_deal import Deal
from pinochle_rules.rules import Rules
from pinochle_rules.sheet.rows import Adjustment
from pinochle_rules.sheet.sheet import ScoreSheet
from pinochle_rules.tracing.trace import Trace
from pinochle_rules.tracing.tracer import Answer, Call
from pinochle_rules.views.choices import Choice

__all__ = [
    "Action",
    "Adjustment",
    "Answer",
    "Call",
    "Card",
    "Cards",
    "Choice",
    "Clue",
    "Deal",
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
    "Plugin",
    "PluginError",
    "Points",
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
