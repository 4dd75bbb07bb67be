import pytest
from hypothesis import given, settings
from hypothesis import seed as hypothesis_seed
from hypothesis import strategies as st

import sample_rules
from conformance import laws
from conformance.strategies import rules_tables
from helpers import MELD_TABLES, VARIANTS, rule, table
from pinochle_rules import Rules, catalogue

each_law = pytest.mark.parametrize("law", laws.LAWS, ids=lambda law: law.__name__)


def test_the_laws_cover_every_shipped_variant_and_meld_table():
    shipped = [each for each in catalogue() if each.origin == "pinochle-rules"]
    assert {each.name for each in shipped if each.kind == "variant"} == set(VARIANTS)
    assert {each.name for each in shipped if each.kind == "meld table"} == set(MELD_TABLES)


@each_law
@pytest.mark.parametrize("meld_table", MELD_TABLES)
@pytest.mark.parametrize("variant", VARIANTS)
def test_under_generated_options(law, variant, meld_table, request):
    @settings(max_examples=settings().max_examples // 6)
    @given(rules_tables(variant, meld_table), st.integers(0, 2**32))
    def check(tables, seed):
        law(Rules.from_dict(tables), seed)

    # Otherwise every law and table would be tried on the same few options.
    if settings().derandomize:
        check = hypothesis_seed(request.node.name)(check)
    check()


@each_law
@pytest.mark.parametrize("name", sample_rules.TABLES)
def test_under_house_rules(law, name):
    variant, house = sample_rules.TABLES[name]
    auction = {} if variant == "two_player" else {"auction": {"minimum": 15, "maximum": 18}}
    law(table(variant, house, game={"max_deals": 3, "target": 40}, **auction), 3)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_random_game_at_the_default_table_ends(variant):
    laws.games_end(Rules.load(variant), 1)


def test_two_handed_melds_are_all_declared_with_four_copies():
    deck = {"ranks": "A T K Q J", "copies": 4}
    rules = table("two_player", deck=deck, meld={"table": "double_deck"}, game={"max_deals": 3})
    laws.every_listed_action_applies(rules, 1)


def lose_a_card(deal):
    deal.hands = (deal.hands[0][1:], *deal.hands[1:])


def tell_all(deal):
    deal.announce("gossip", "{cards}", None, deal.hand(deal.to_act))


@pytest.mark.parametrize(
    ("law", "hooks"),
    [
        (laws.cards_are_conserved, {"phase_started": lose_a_card}),
        (laws.every_listed_action_applies, {"offer": lambda: ["pass help"]}),
        (laws.a_view_does_not_change_when_hidden_cards_are_swapped, {"phase_started": tell_all}),
        (
            laws.a_view_does_not_change_when_hidden_cards_are_swapped,
            {"show": lambda deal: deal.hands},
        ),
    ],
)
def test_a_law_catches_a_faulty_plugin(law, hooks):
    with pytest.raises(AssertionError):
        law(table(house=[rule("faulty", **hooks)], game={"max_deals": 1}), 1)
