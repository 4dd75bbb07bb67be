"""Generates playable options for a variant."""

from hypothesis import strategies as st

DECKS = [
    ("A T K Q J 9", 2),
    ("A T K Q J 9 8 7", 2),
    ("A K Q J T 9", 2),
    ("A T K Q J", 4),
    ("A T K Q J 9 8", 1),
    ("K Q J", 3),
]
ORDERS = ("bury_then_trump", "trump_then_bury", "trump_then_widow")
FIVE = {"players": 5, "sides": "alone", "dealt_in": 4}
CUSTOM = {
    "triangle": {"kind": "pinochle", "value": 8, "cards": "KS QS JD"},
    "twins": {"kind": "sequence", "value": 9, "ranks": "K K Q Q", "suit": "any"},
    "pair": {"kind": "pair", "value": 1, "ranks": "J J", "suit": "plain"},
}


def some(**keys):
    return st.fixed_dictionaries({}, optional=keys)


def one_of(*values):
    return st.sampled_from(values)


@st.composite
def rules_tables(draw, variant, meld_table):
    ranks, copies = draw(st.sampled_from(DECKS))
    if variant == "two_player":
        copies = min(copies, 3)  # With four, listing all the ways to write a meld takes seconds.
    tables = {
        "variant": variant,
        "deck": {"ranks": ranks, "copies": copies} | draw(some(hand=st.just(6))),
        "meld": {"table": meld_table}
        | draw(
            some(
                values=some(double_run=one_of(0, 20, 150), marriage=one_of(0, 9), dix=one_of(0, 3)),
                dix=one_of("nine", "lowest"),
                marriage_in_run=st.booleans(),
                custom=some(**{name: st.just(row) for name, row in CUSTOM.items()}),
            )
        ),
        "tricks": draw(
            some(
                must_beat=one_of("always", "trump", "trump_lead", "never", "led_suit"),
                points=one_of({"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}, {"Q": 5}, {}),
                must_trump=st.booleans(),
                beat_partner=st.booleans(),
                last=st.integers(0, 10),
            )
        ),
        "game": {"max_deals": draw(one_of(2, 1, 3)), "target": draw(one_of(150, 30, 1, "none"))},
    }
    if variant == "two_player":
        stock = some(
            meld_upgrade=one_of("difference", "full", "never"),
            at_once=one_of(["double_pinochle"], ["run"]),
            draw_first=st.booleans(),
            show_last=st.booleans(),
        )
        return tables | {"stock": draw(stock)}

    tables["scoring"] = draw(some(save_meld=one_of("trick", "own_trick", "counter", "always")))
    if variant == "four_turned_trump":
        return tables | {"seats": draw(one_of({}, {"sides": "alone"}, FIVE))}
    tables["game"] |= draw(some(both_out=one_of("bidder", "higher", "extra_deal")))
    tables["scoring"] |= draw(
        some(when_made=one_of("all", "bid"), when_set=one_of("minus_bid", "nothing"))
    )
    # Narrow auctions, or random bidders would never make a bid and seldom all pass.
    minimum = draw(st.integers(0, 25))
    tables["auction"] = {"minimum": minimum, "maximum": minimum + draw(one_of(3, 0, 74))}
    tables["auction"] |= draw(
        some(
            step=st.integers(1, 10),
            all_pass=one_of("stick_dealer", "redeal"),
            stuck_bid=st.integers(0, 120),
            maximum=st.just("none"),
            skip=st.just([26, 40]),
            first_call=one_of("left", "dealer", "right"),
            turns=one_of("round", "duel"),
            no_trump=st.booleans(),
            hold=st.booleans(),
            bids_each=one_of("any", 1, 2),
        )
    )
    if tables["auction"]["maximum"] == "none":
        tables["auction"]["step"] = 10  # In ones, a deck can hold more bids than are allowed.
    second_bid = minimum - tables["auction"].get("step", 1)
    tables["auction"]["second_round"] = second_bid >= 0 and draw(st.booleans())
    if variant == "four_partnership":
        return tables | {"passing": draw(some(cards=st.integers(0, 6)))}
    spare = 4 * len(ranks.split()) * copies % 3
    widow = draw(some(shown=st.booleans(), order=one_of(*ORDERS)))
    tables["seats"] = draw(some(players=st.integers(3, 5))) | {"dealt_in": 3}
    return tables | {"widow": widow | {"cards": spare + draw(one_of(3, 0, 6))}}
