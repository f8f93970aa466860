"""Find traps in Terraform and Pulumi code, and write the cure as a small patch."""

from codemods.api import Error, Finding, Options, Result, check, diff, fix
from codemods.errors import StackmendError
from codemods.version import __version__

__all__ = [
    "Error",
    "Finding",
    "Options",
    "Result",
    "StackmendError",
    "__version__",
    "check",
    "diff",
    "fix",
]
