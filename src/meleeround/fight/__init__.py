"""A fight: its state, the melee clock, commands and tactics."""
