"""Environments of PettingZoo and Gymnasium, for any rules. They need the `rl` extra."""

from pinochle_rules.packaging.extras import missing

try:
    from pinochle_rules.envs.aec import PinochleEnv
    from pinochle_rules.envs.features import Features
    from pinochle_rules.envs.one_seat import SeatEnv
except ModuleNotFoundError as error:
    raise missing(error, "rl") from None

__all__ = ["Features", "PinochleEnv", "SeatEnv"]
