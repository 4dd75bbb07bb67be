"""A PettingZoo environment for any rules. It needs the `rl` extra."""

try:
    from pinochle_rules.envs.aec import PinochleEnv
    from pinochle_rules.envs.features import Features
except ModuleNotFoundError as error:
    message = f'This needs {error.name}. Install it with: pip install "pinochle-rules[rl]"'
    raise ModuleNotFoundError(message, name=error.name) from None

__all__ = ["Features", "PinochleEnv"]
