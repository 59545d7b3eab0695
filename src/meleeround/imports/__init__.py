"""Reads what GMs already have: stat blocks, spreadsheets and other tools' exports."""
