"""Finds the forge's token, and takes it out of reach of every process that we start."""

import ctypes
import os
from collections.abc import Mapping

from codemods.bot.forge import Forge
from codemods.bot.gitea import Gitea
from codemods.bot.github import GitHub
from codemods.bot.location import FORGES
from codemods.bot.remote import Login
from codemods.errors import StackmendError

_OURS = "STACKMEND_TOKEN"


def take_tokens() -> dict[str, str]:
    """Returns every forge's token by its variable, and removes all variables that hold one."""
    names = [_OURS, *(name for forge in FORGES for name in forge.token_variables)]
    tokens = {name: value for name in names if (value := os.environ.get(name, "").strip())}
    for name in [name for name, value in os.environ.items() if value.strip() in tokens.values()]:
        _blank(name)
        del os.environ[name]
    return tokens


def _blank(name: str) -> None:
    """`ps` and /proc show the memory that a variable came in, even once it is unset."""
    if os.name == "posix":
        getenv = ctypes.CDLL(None).getenv
        getenv.restype = ctypes.c_void_p
        ctypes.memset(getenv(os.fsencode(name)), 0, len(os.fsencode(os.environ[name])))


def choose_login(
    forge: type[Forge], repo: str, tokens: Mapping[str, str], environ: Mapping[str, str]
) -> Login:
    names = [_OURS, *forge.token_variables]
    if forge is Gitea and Gitea.in_ci(environ):
        names += GitHub.token_variables  # There, and only there, they hold Gitea's token.
    for name in names:
        if value := tokens.get(name):
            if not (value.isascii() and value.isprintable()):
                raise StackmendError(f"{name} holds a character that no token has; set it again")
            remedy = (
                f"The token in {name} must be valid for {repo}, with {forge.permissions}."
                " If that is the wrong place, pass --repo, or --api-url, which on a server of your"
                f" own ends in {forge.api_path}."
            )
            return Login(forge.git_user, value, remedy)
    raise StackmendError(
        f"no token: set {_OURS} or {forge.token_variables[0]} to one with {forge.permissions}"
    )
