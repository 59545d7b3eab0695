"""The `melee` command. No rule lives here."""
