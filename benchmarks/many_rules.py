"""Made-up rules by the hundred. `python -m benchmarks.many_rules` fixes the current folder."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from unittest.mock import patch

import hcl_rewrite as hcl
from codemods.engine import run
from codemods.engine.findings import Finding, Fix
from codemods.engine.registry import Rule, load_rule
from codemods.engine.settings import Settings
from codemods.terraform.files import parse
from codemods.terraform.module import Module

Change = Callable[[hcl.Document], list[hcl.Edit]]  # no edits once it is made


def plan(root: Path, changes: Sequence[Change], after: Sequence[Rule] = ()) -> run.Outcome:
    """The patch for `root`, with a rule of its own for each change to main.tf."""
    like = load_rule("tf-data-source-locals")._replace(needles=("resource",))
    rules = [
        like._replace(id=f"tf-{number}", check=partial(_check, change))
        for number, change in enumerate(changes)
    ]
    with patch.object(run, "selected_rules", lambda *_: [*after, *rules]):
        return run.plan(Settings(root))


def _check(change: Change, module: Module) -> Iterator[Finding]:
    if edits := change(parse(module.project.source("main.tf"))):
        yield Finding("main.tf", 1, 1, "", "", Fix.of(edits))


def mixed(count: int) -> list[Change]:
    """For `repositories.queues(count)`. Half of them insert at one of two places."""
    kinds = (_new_value, _new_block_inside, _new_argument_in_first, _new_block_at_end)
    return [partial(kinds[number % 4], number) for number in range(count)]


def _new_value(number: int, document: hcl.Document) -> list[hcl.Edit]:
    value = document.blocks()[number + 1].attributes["message_retention_seconds"].value
    return [] if value.text == "60" else hcl.replace(value, "60")


def _new_block_inside(number: int, document: hcl.Document) -> list[hcl.Edit]:
    queue = document.blocks()[number + 1]
    return [] if queue.block("lifecycle") else hcl.add(queue, hcl.NewBlock("lifecycle"))


def _new_argument_in_first(number: int, document: hcl.Document) -> list[hcl.Edit]:
    queue, name = document.blocks()[0], f"setting_{number}"
    return [] if queue.value(name) else hcl.set_attribute(queue, name, "true")


def _new_block_at_end(number: int, document: hcl.Document) -> list[hcl.Edit]:
    url = hcl.NewAttribute("queue_url", f"aws_sqs_queue.queue_{number - 2}.url")
    policy = hcl.NewBlock("resource", ("aws_sqs_queue_policy", f"queue_{number}"), [url])
    return [] if document.block("resource", *policy.labels) else hcl.add(document, policy)


if __name__ == "__main__":
    raise SystemExit(len(plan(Path.cwd(), mixed(300)).fixed) != 300)
