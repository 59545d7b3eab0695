"""Says which house rules a test covers. From any test folder: `from rules.tagging import covers`."""


def covers(*ids):
    """A label only: test_catalogue.py reads it from the source, so the ids must be written out as strings."""
    return lambda test: test
