"""The browser table and the JSON API. No rule lives here."""
