"""One deal of each variant, as a seat is asked and told it. Run this file to write told/ anew."""

from pathlib import Path

import pytest
import tomli

from pinochle_rules import Game

TOLD = Path(__file__).parent / "told"
RECORDS = Path(__file__).parents[1] / "stored" / "format_1" / "records"
VARIANTS = ("two_player", "three_player", "four_partnership")
_FIELDS = ("phase", "seat", "side", "count", "amount", "suit", "name", "private")


def told(variant):
    record = RECORDS / f"{variant}.toml"
    saved = Game.load(record)
    game, seq = Game(saved.rules, seed=saved.seed), 0
    yield game.rules.describe()
    for action in [*tomli.loads(record.read_text())["deals"][0]["actions"], None]:
        for event in game.events(1, since=seq):
            facts = [f"{x}={getattr(event, x)}" for x in _FIELDS if getattr(event, x) is not None]
            facts = [each for each in facts if each not in ("count=0", "private=False")]
            yield f"{(seq := event.seq)} {event.type}: {event.text} [{' '.join(facts)}]"
        if action and (view := game.view(1)).prompt:
            labels = [choice.label for choice in view.choices]
            yield f"> {view.prompt} {', '.join(labels[:12])}{' ...' * (len(labels) > 12)}"
        game.apply(*[action] if action else [])


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_seat_is_asked_and_told_what_it_should_be(variant):
    expected = (TOLD / f"{variant}.txt").read_text().splitlines()
    assert "\n".join(told(variant)).splitlines() == expected


if __name__ == "__main__":
    for each in VARIANTS:
        (TOLD / f"{each}.txt").write_text("\n".join(told(each)) + "\n")
