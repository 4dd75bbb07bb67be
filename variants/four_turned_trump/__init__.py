"""The game with no auction, in which a turned card fixes trump."""
