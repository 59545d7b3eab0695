"""The rule book. Each rule is written here once; search for its id to find it."""
