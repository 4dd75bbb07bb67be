"""`Deal` as plugins import it, with the description of its fields."""

from typing import TYPE_CHECKING

from pinochle_rules.core.deal import Deal as EngineDeal
from pinochle_rules.rules import Rules

# This is the engine's own class. Only a type checker is told more: what the engine cannot name.
if TYPE_CHECKING:

    class Deal(EngineDeal):
        """One deal as hooks and phases are given it, with every card in sight.

        A plugin is shared between games, so it must keep nothing on itself. What it keeps in the
        deal with `set_state` is copied, undone and replayed with the game.

        **Changing a deal.** Only a phase's `start` and `apply` may change the deal, and the hooks
        that act: `pinochle_before_action`, `pinochle_perform`, `pinochle_after_action`,
        `pinochle_phase_started`, `pinochle_phase_ended`, `pinochle_deal_ended` and
        `pinochle_redraw`. Every field holds a read-only value, `piles` and `facts` included. To
        change a field, assign it a new value:

        ```python
        deal.to_act = deal.left_of(deal.to_act)
        deal.declared += ("moon",)
        deal.facts = {**deal.facts, "partner": 2}
        ```

        **Moving cards.** A *place* is a seat's number, which stands for its hand, or a `Pile`.
        Prefer `move` to assigning `hands` or `piles`, because a bot's sample forgets what was known
        of each place that is assigned.

        Attributes:
            rules: The `Rules` of the table. `rules.side_of(seat)` turns a seat into its side, and
                `rules.sides` turns a side into its seats.
            number: The number of this deal in the game, from 1.
            dealer: The seat that dealt.
            phase: The name of the phase that the deal is in, such as `"auction"`.
            to_act: The seat whose turn it is.
            standing: Where the game stands, with the scores, the target and the earlier rows. It
                includes this deal only once the deal has been scored.
            outcome: How the deal ended, or `None` until it has.
            seats_in: The seats that are dealt in. A seat that sits out has an empty hand.
            hands: The concealed cards of each seat, sorted.
            piles: The cards of each `Pile`, in the order in which they came to it.
            bidder: The seat that has made the highest bid so far, or `None`.
            bid: The highest bid so far, or `None`.
            passed: The seats that have passed in the auction.
            trump: The trump suit, or `None`. If you change it and announce no event of the type
                `trump`, one is announced for you.
            meld: For each seat, a tuple of each `Meld` that it has scored in this deal.
            trick: The cards of the trick in progress, in the order played.
            trick_seats: The seat that played each card of `trick`.
            tricks: Each finished `Trick`, in order.
            is_first_lead: Whether the seat to act is to play the first card of the deal.
            actions: Each action of this deal so far, as a pair of the seat and the action.
            declared: Words that matter to the score, such as `"moon"`. They go into the tally, and
                each must be listed in `pinochle_all_declarations`. They are public, so declare a
                secret only when play is over.
            facts: The public facts by name. Every seat sees them in `view.facts`, and scoring hooks
                get them in `tally.facts`. Each must be declared as a `Fact` in
                `pinochle_all_facts`. Any other name is refused, and so is a value of the wrong
                type.
            secret_facts: Facts that no view shows until the deal is scored. To make one public, put
                it in `facts` too, and announce that with an event of the type `reveal`.
            all_facts: The public and the secret facts together. These are what the tally gets.
        """

        rules: Rules
else:
    Deal = EngineDeal
