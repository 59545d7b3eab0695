"""Odds, advice and forecasts. They run the rule book, and restate none of it."""
