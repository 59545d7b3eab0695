"""Every way in which the program says no. A refusal changes nothing."""


class Refusal(Exception):
    """What is wrong, in words for the GM, and the id of the rule that says so, if one does."""

    def __init__(self, message: str, rule: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.rule = rule


class Invalid(Refusal):
    """Input that cannot be read: a bad file, an unknown name, a value that the dice cannot give."""


class Ambiguous(Invalid):
    """A beginning that fits several names."""


class Illegal(Refusal):
    """A move that the rules or the turn order forbid. `force` overrules it."""


class Stale(Refusal):
    """The campaign changed after the command was made up, as when a button is pressed twice."""
