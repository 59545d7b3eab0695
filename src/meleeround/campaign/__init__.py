"""The campaign file: one SQLite database with the roster, every fight and the journal."""
