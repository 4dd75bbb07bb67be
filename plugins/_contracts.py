"""What the rules for declared contracts share."""

from pinochle_rules import Sentence


def made_or_failed(contract: str, made: bool | None) -> str:
    if made:
        return Sentence("contract_made", "{contract} made", contract=contract)
    return Sentence("contract_failed", "{contract} failed", contract=contract)
