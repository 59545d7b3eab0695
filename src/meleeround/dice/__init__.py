"""Dice in Palladium notation, their exact distributions, and `Chance`, the one source of randomness."""
