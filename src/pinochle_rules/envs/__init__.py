"""A PettingZoo environment for any rules. It needs the `rl` extra."""

from pinochle_rules.packaging.extras import missing

try:
    from pinochle_rules.envs.aec import PinochleEnv
    from pinochle_rules.envs.features import Features
except ModuleNotFoundError as error:
    raise missing(error, "rl") from None

__all__ = ["Features", "PinochleEnv"]
