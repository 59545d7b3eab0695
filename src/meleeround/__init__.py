"""Combat for Palladium-system games under the Rule of 5 and the Optimised rules, with every step explained."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from meleeround.version import __version__ as __version__

# Each public name is imported when it is first used, so that a command loads only what it needs.
if TYPE_CHECKING:
    from meleeround.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name == "__all__" or not (name.startswith("_") or find_spec(f"meleeround.{name}")):
            return getattr(import_module("meleeround.api"), name)
        raise AttributeError(f"module 'meleeround' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*import_module("meleeround.api").__all__, "__version__"]
