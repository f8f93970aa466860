"""Holds the evaluator to `terraform console` and `tofu console`."""

import json
from base64 import b64decode
from collections import Counter
from enum import Enum

from codemods.terraform.deployments import by_default
from codemods.terraform.origins import unknown_at_plan
from codemods.terraform.scope import Scope, open_scope
from codemods.terraform.values import FAILED, Loose, Set, Unknown, is_known, text_or_none
from tests.generated.expressions import MODULE, expressions
from tests.support.model import expression, module_in
from tests.support.terraform import BOTH_ENGINES, Workspace


class NoValue(Enum):
    """As the console prints it."""

    REFUSED = '"refused"'
    LATE = "(known after apply)"


class Applied(Scope):
    applied = True


class Console:
    def __init__(self, folder, engine):
        self.workspace = Workspace(folder, aws=None, engine=engine)
        self.workspace.load({"main.tf": MODULE})

    def ask(self, codes):
        """In one call. Base64 spares us the console's own way of quoting."""
        listed = "".join(f'try(base64encode(jsonencode({x})), "refused"),\n' for x in codes)
        asked = self.workspace.config / "asked.tf"
        asked.write_text(f"locals {{\n  asked = [\n{listed}]\n}}\n")
        printed = self.workspace.run("console", typed="local.asked\n")
        asked.unlink()
        # OpenTofu prints its warnings above the list.
        lines = (line.strip(" ,") for line in printed.strip().splitlines()[-len(codes) - 1 : -1])
        words = {each.value: each for each in NoValue}
        return [words.get(line) or json.loads(b64decode(line)) for line in lines]

    def before_and_after_apply(self, codes):
        before = self.ask(codes)
        self.workspace.apply()
        return list(zip(before, self.ask(codes), strict=True))


def check_expressions(folder, seed, count):
    """Gives how often each answer was given, and the disagreements."""
    module = module_in(folder / "code", {"main.tf": MODULE})
    scopes = {
        "with its defaults": Scope(module, by_default(module)),
        "once applied": Applied(module, by_default(module)),
        "for any inputs": open_scope(module),
    }
    deployed = scopes["with its defaults"]
    drawn = expressions(seed, count, deployed)
    codes = [*drawn, *(f"can({code})" for code in drawn)]
    theirs = {
        name: Console(folder / name, engine()).before_and_after_apply(codes)
        for name, engine in BOTH_ENGINES.items()
    }
    answers, wrong = Counter(), []
    for at, code in enumerate(codes):
        parsed = expression(code)
        ours = {when: scope.evaluate(parsed) for when, scope in scopes.items()}
        if at < count:
            answers[_kind(ours["with its defaults"], theirs["Terraform"][at][1])] += 1
        found = (
            f"seed {seed}: {code}\n  {engine} has {said[at]}, and {when} we have {value!r}"
            for engine, said in theirs.items()
            for when, value in ours.items()
            if not agrees(value, *said[at], is_applied=scopes[when].applied)
        )
        wrong += filter(None, [next(found, None)])
    return answers, wrong


def _kind(ours, theirs):
    if theirs is NoValue.REFUSED:
        return "refused by Terraform"
    return "read" if is_known(ours) else "not read"


def agrees(ours, before, after, *, is_applied=False):
    """`before` and `after` are an engine's answers around the first apply."""
    if after is NoValue.REFUSED:
        return True  # it is never deployed; `can` shows whether we would miss that it fails
    if ours is FAILED:
        return False
    if before is NoValue.LATE and not is_applied and unknown_at_plan(ours) is None:
        return False
    return same(ours, after)


def same(ours, theirs):
    """In each part that we claim to know."""
    match ours, theirs:
        case Unknown(), _:
            return True
        case Loose(), _:
            return ours == text_or_none(theirs)
        case Set(members=members), list() if len(members) == len(theirs):
            return all(any(same(member, other) for other in theirs) for member in members)
        case list(), list():
            return len(ours) == len(theirs) and all(map(same, ours, theirs))
        case dict(), dict():
            return ours.keys() == theirs.keys() and all(same(ours[k], theirs[k]) for k in ours)
    return ours == theirs and isinstance(ours, bool) == isinstance(theirs, bool)
