"""Seeded refactors of Pulumi programs, and what the real SDK says of them and of our fixes.

    python -m tests.renames.generated_refactors [ROUNDS]

A case is one module that makes a few queues, in one style before and in another after. A round
puts many cases in one program, as each run of the SDK takes seconds.
"""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import codemods
from codemods.verify.comparison import compare
from codemods.verify.recording import record
from codemods.verify.values import Values
from tests.support import engines
from tests.support.git import Repo

RULES = ["pulumi-rename-alias", "pulumi-data-loss"]
STACKS = ("qa", "prod")
CASES = 40
HEADER = """from dataclasses import dataclass

import pulumi
import pulumi_aws as aws
from pydantic import BaseModel, Field, field_validator

"""
ENVIRONMENTS = {  # each is the stack's name
    "stack": "env = pulumi.get_stack()",
    "split": 'env = pulumi.get_stack().split(".")[-1].lower()',
    "config": 'env = pulumi.Config().require("env")',
    "table": 'env = {"qa": {"env": "qa"}, "prod": {"env": "prod"}}[pulumi.get_stack()]["env"]',
    "branch": 'env = "qa"\nif pulumi.get_stack() == "prod":\n    env = "prod"',
}
CHILD_OPTIONS = {
    "merged": "pulumi.ResourceOptions.merge(opts, pulumi.ResourceOptions(parent=self))",
    "defaulted": "(opts or pulumi.ResourceOptions()).merge(pulumi.ResourceOptions(parent=self))",
    "kept back": "pulumi.ResourceOptions(parent=self)",
}
SETTINGS = {
    "dataclass": "@dataclass\nclass Settings:\n    queue: str\n    policy: bool = {policy}",
    "pydantic": (
        "class Settings(BaseModel):\n    queue: str\n    policy: bool = Field(default={policy})\n\n"
        "    def __init__(self, **given):\n        super().__init__(**given)\n\n"
        '    @field_validator("queue")\n    @classmethod\n    def lower(cls, value):\n'
        "        return value.lower()"
    ),
}
MAKERS = ("inline", "helper", "helper with options", *CHILD_OPTIONS)
REPEATS = ("each", "list", "dictionary", "comprehension", "appended")


class Style(NamedTuple):
    items: tuple[tuple[str, str], ...]  # each a part of a URN's name, and of the live one
    maker: str
    repeat: str
    environment: str
    settings: str
    suffix: str
    policy: bool
    is_shared: bool  # whether the maker is in a package outside the program
    delay: int


def random_style(rng):
    words = rng.sample(["jobs", "mail", "logs", "bills"], rng.randint(1, 3))
    choices = (MAKERS, REPEATS, [*ENVIRONMENTS], [*SETTINGS], ["", "-queue", "-q"])
    flags = (rng.random() < 0.5 for _ in range(2))
    return Style(tuple((word, word) for word in words), *map(rng.choice, choices), *flags, 1)


def refactored(rng, style):
    other, (stem, live), *rest = random_style(rng), *style.items
    edits = {name: getattr(other, name) for name in Style._fields[1:-1] if name != "policy"}
    items = [(("work", live), *rest), ((stem, "fresh"), *rest), (*style.items, ("more", "more"))]
    edits |= {"items": rng.choice([*items, *[tuple(rest)] * bool(rest), items[0]]), "delay": 2}
    return style._replace(**dict(rng.sample(sorted(edits.items()), rng.randint(1, 3))))


def resources(style, name, live, options):
    """The statements that make one item."""
    more = f", opts={options}" if options else ""
    queue = (
        f'aws.sqs.Queue(f"{name}{style.suffix}", name={live}, delay_seconds={style.delay}{more})'
    )
    return queue, f'aws.sqs.QueuePolicy(f"{name}-policy", queue_url=queue.url, policy="{{}}"{more})'


def maker(style, case):
    """Its definition, and its call for a name's text and a live name's."""
    if style.maker in CHILD_OPTIONS:
        queue, policy = resources(style, "{name}", "settings.queue", "child")
        code = f"""{SETTINGS[style.settings].format(policy=style.policy)}

class Store(pulumi.ComponentResource):
    def __init__(self, name, settings, opts=None):
        super().__init__("test:{case}:Store", name, None, opts)
        child = {CHILD_OPTIONS[style.maker]}
        queue = {queue}
        if settings.policy:
            {policy}
"""
        return code, "Store({}, Settings(queue={}))"
    has_options = style.maker.endswith("options")
    queue, policy = resources(style, "{name}", "live", "opts" * has_options)
    body = f"    queue = {queue}\n" + f"    {policy}\n" * style.policy
    return f"def make(name, live{', opts=None' * has_options}):\n{body}", "make({}, {})"


def files_of(style, case):
    definition, call = maker(style, case)

    def made(stem, live):
        name, live = f"{case}-{{env}}-{stem}", f'f"{case}-{{env}}-{live}"'
        if style.maker != "inline":
            return [call.format(f'f"{name}"', live)]
        queue, policy = resources(style, name, live, "")
        return [f"queue = {queue}", *[policy] * style.policy]

    body, source = made("{stem}", "{live}"), repr(list(style.items))
    lines = {
        "list": [],
        "dictionary": [f"ITEMS = {dict(style.items)!r}"],
        "appended": ["items = []", *(f"items.append({item!r})" for item in style.items)],
    }.get(style.repeat, [])
    source = {"dictionary": "ITEMS.items()", "appended": "items"}.get(style.repeat, source)
    if style.repeat == "each":
        lines = [line for item in style.items for line in made(*item)]
    elif style.repeat == "comprehension" and style.maker != "inline":
        lines = [f"[{body[0]} for stem, live in {source}]"]
    else:
        lines += [f"for stem, live in {source}:", *(f"    {line}" for line in body)]
    files, top = {}, "" if style.maker == "inline" else definition
    if top and style.is_shared:
        files[f"shared/{case}.py"] = HEADER + top
        names = "make" if call.startswith("make") else "Settings, Store"
        top = f"from shared.{case} import {names}\n"
    code = "\n".join([top, ENVIRONMENTS[style.environment], *lines, ""])
    return files | {f"app/{case}.py": HEADER + code}


def project(styles):
    files = {
        path: text for case, style in styles.items() for path, text in files_of(style, case).items()
    }
    files |= {f"app/Pulumi.{name}.yaml": f"config:\n  shop:env: {name}\n" for name in STACKS}
    return files | {
        "app/Pulumi.yaml": "name: shop\nruntime: python\n",
        "app/__main__.py": "".join(f"import {case}\n" for case in styles),
        "shared/__init__.py": "",
    }


def recordings(root):
    values = Values(env={"PYTHONPATH": str(root)})
    python = engines.pulumi_python()
    return [record(root / "app", python, stack=x, root=root, values=values) for x in STACKS]


def harm(before, after):
    """The cases in which something is deleted, replaced or claimed twice; and those of the last."""
    lost, clashing = set(), set()
    for found in map(compare, before, after):
        lost |= {each.name[:3] for each in found.deleted if each.kind == "custom"}
        lost |= {
            x.before.name[:3] for x in found.changed if any(y.path == "name" for y in x.inputs)
        }
        clashing |= {each.rpartition("::")[2][:3] for each in found.clashes}
    return lost | clashing, clashing


def cases_in(findings):
    return {Path(each.path).stem for each in findings}


def faults(seed, folder, counts=None):
    """For each fault, the cases that have it, with their two styles."""
    rng = random.Random(seed)
    olds = {f"c{number:02}": random_style(rng) for number in range(CASES)}
    news = {case: refactored(rng, style) for case, style in olds.items()}
    repo = Repo.create(folder, project(olds))
    before = recordings(repo.root)
    repo.write(dict.fromkeys(project(olds)))
    repo.write(project(news))
    lost, _ = harm(before, recordings(repo.root))
    checked = codemods.check(repo.root, select=RULES)
    in_full = codemods.check(repo.root, select=RULES, shortcuts=False)
    fixed = codemods.fix(repo.root, select=RULES, unsafe_fixes=True)
    still_lost, clashing = harm(before, recordings(repo.root))
    assert not checked.errors and not fixed.errors, (checked.errors, fixed.errors)
    is_pure = {
        x
        for x in olds
        if {live for _, live in olds[x].items} <= {live for _, live in news[x].items}
    }
    found = {
        "missed": lost - cases_in(checked.findings),
        "false alarm": cases_in(checked.findings) - lost,
        "hidden by the fix": still_lost - cases_in(fixed.findings),
        "claimed twice": clashing,
        "not cured": still_lost & is_pure,
        "left by the fix": cases_in(fixed.findings) - still_lost,
        "changed by a shortcut": cases_in(set(checked.findings) ^ set(in_full.findings)),
    }
    if counts is not None:
        counts.update({"cases": CASES, "with a loss": len(lost), "cured": len(lost - still_lost)})
    return {
        name: {x: (olds[x], news[x]) for x in sorted(each)} for name, each in found.items() if each
    }


if __name__ == "__main__":
    totals = Counter()
    for number in range(int(sys.argv[1]) if sys.argv[1:] else 10):
        with tempfile.TemporaryDirectory() as scratch:
            for fault, cases in faults(number, Path(scratch).resolve(), totals).items():
                totals[fault] += len(cases)
                for name, styles in cases.items():
                    print(number, fault, name, *styles, sep="\n    ")
    print(*(f"{name}: {count}" for name, count in totals.items()), sep="\n")
