"""All that a view offers but its sample, which is a `Game`, and so is added beside that."""

from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any, Self, get_type_hints

import msgspec

from pinochle_rules.core import view
from pinochle_rules.core.actions import Action
from pinochle_rules.core.events import Event
from pinochle_rules.core.refusals import game_over
from pinochle_rules.core.to_json import json_schema, to_json
from pinochle_rules.drawing import html, text
from pinochle_rules.rules import Rules
from pinochle_rules.turns import out_of_turn
from pinochle_rules.views import reading, travel
from pinochle_rules.views.choices import Choice, at_once, choices_of
from pinochle_rules.views.events import code_of, events_from, values_of


class BaseView(view.View, frozen=True):
    rules: Rules

    def __str__(self) -> str:
        return text.of_view(self, self.choices)

    def _repr_html_(self) -> str:
        return html.of_view(self, self.choices)

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        """A `Choice` for each of `legal_actions`, which has the action in parts and a label."""
        return choices_of(self)

    @cached_property
    def at_once(self) -> int:
        """How many cards may be given or buried together on this turn.

        It is 1 on any other turn of this seat, and 0 when this seat is not to act.
        """
        return at_once(self)

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """This deal's events, as this seat saw them."""
        return tuple(events_from(self._seen, self._earlier_events, self.names, self.rules))

    @property
    def prompt_code(self) -> str | None:
        """The stable code of the `prompt` sentence, for an app that words it itself.

        It is `None` if there is no prompt, or if the prompt is a plugin's plain text.
        """
        return code_of(self._prompt)

    @property
    def prompt_values(self) -> Mapping[str, Any]:
        """The values that fill the blanks of the `prompt` sentence."""
        return values_of(self._prompt)

    def read(self, text: str) -> tuple[Action, ...]:
        """Turn a line that a person has typed into a tuple of actions.

        The line may be a bid (`"26"`), a suit (`"hearts"`), a card (`"kd"`), a choice's `number` or
        label, or the cards of a whole pass (`"pass KC QC AH"`). An empty line gives the only legal
        action if there is just one, and otherwise none.

        Text that means nothing raises `NotationError`. Too many cards, or a seat that is not to
        act, raises `IllegalAction`. Whether the actions are legal is for `Game.apply` to say.
        """
        if self.to_act is None:
            raise game_over()
        if self.seat != self.to_act:
            raise out_of_turn(self.seat, self.to_act, self.names)
        return reading.read(self, self.choices, text)

    def key(self) -> str:
        """A short text that stands for the seat's information state, as a key for a search tree.

        Two views under the same rules have the same key if the seat knows the same in both. The
        names and the revision are no part of it. A later version may give other keys.
        """
        return travel.key(self)

    def dumps(self) -> str:
        """JSON from which `View.loads` makes this view again, for a bot in another process.

        It has nothing that the seat could not know. It is a message and not a stored format, so use
        the same version of this package on both sides.
        """
        return travel.dumps(self, self.rules)

    @classmethod
    def loads(cls, text: str | bytes, *, rules: Rules) -> Self:
        """Make a view again from the `text` that `dumps` gave.

        Loading imports nothing, so `rules` must equal the game's rules, with the same plugins. A
        service on the way may have indented the JSON or sorted its keys.
        """
        return travel.loads(cls, text, rules)

    def to_dict(self) -> dict[str, Any]:
        """Every attribute but `rules`, as plain JSON that fits `View.json_schema()`."""
        return dict(to_json({name: getattr(self, name) for name in _json_fields()}))

    @staticmethod
    def json_schema() -> dict[str, Any]:
        """The JSON Schema of `to_dict()`."""
        schema = json_schema(msgspec.defstruct("View", list(_json_fields().items())))
        for each in schema["$defs"].values():
            if "properties" in each:  # A field with a default is sent like any other.
                each["required"] = [*each["properties"]]
        return schema


@cache
def _json_fields() -> dict[str, Any]:
    hints = get_type_hints(view.View)
    for name, member in (vars(view.View) | vars(BaseView)).items():
        if isinstance(member, property | cached_property):
            getter = member.fget if isinstance(member, property) else member.func
            hints[name] = getter.__annotations__["return"]
    return {name: hint for name, hint in hints.items() if name != "rules" and name[0] != "_"}
