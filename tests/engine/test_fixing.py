"""The fix loop, with made-up rules that know nothing of each other and make no claims."""

from functools import partial
from itertools import count

import pytest

import hcl_rewrite as hcl
from benchmarks import many_rules, repositories
from codemods.engine import fixing, run
from codemods.engine.findings import Finding, Fix
from codemods.engine.registry import load_rule
from codemods.engine.settings import Settings
from codemods.errors import FileError
from codemods.terraform.files import parse
from tests.support.cli import write_tree
from tests.support.git import Repo

QUEUES = """\
resource "aws_sqs_queue" "a" {
  name  = "a"
  count = 2
}

resource "aws_sqs_queue" "b" {
  name = "b"
}
"""


@pytest.fixture
def passes(monkeypatch):
    """How many fixes each pass applied."""
    sizes, choose = [], fixing.compatible

    def counting(*arguments):
        sizes.append(len(batch := list(choose(*arguments))))
        return batch

    monkeypatch.setattr(fixing, "compatible", counting)
    return sizes


def patched(folder, text, changes, **more):
    outcome = many_rules.plan(write_tree(folder, {"main.tf": text}), changes, **more)
    assert outcome.errors == outcome.findings == []
    return outcome.changes[0].after.decode()


def one_after_another(text, changes):
    while edits := next(filter(None, (change(hcl.parse(text)) for change in changes)), None):
        text = hcl.apply(hcl.parse(text), edits)
    return text


def test_300_rules_settle_in_two_passes(tmp_path, passes):
    text = patched(tmp_path, repositories.queues(300), many_rules.mixed(300))
    # Those that refer to a block wait for the ones that change it.
    assert passes == [225, 75]
    assert text.count("= 60\n") == text.count("lifecycle {}") == text.count("= true\n") == 75
    assert text.count("queue_url") == 75


def test_many_rules_give_the_bytes_of_one_after_another(tmp_path):
    text, changes = repositories.queues(24), many_rules.mixed(24)
    assert patched(tmp_path, text, changes) == one_after_another(text, changes)


def in_lifecycle(name, document):
    queue, flag = document.blocks()[0], hcl.NewAttribute(name, "true")
    if lifecycle := queue.block("lifecycle"):
        return [] if lifecycle.value(name) else hcl.add(lifecycle, flag)
    return hcl.add(queue, hcl.NewBlock("lifecycle", items=[flag]))


def in_fresh_local(value, document):
    known = {n: a.value.text for b in document.blocks("locals") for n, a in b.attributes.items()}
    name = next(f"fresh_{n}" for n in count() if f"fresh_{n}" not in known)
    block = hcl.NewBlock("locals", items=[hcl.NewAttribute(name, value)])
    return [] if value in known.values() else hcl.add(document, block)


def in_fresh_resource(value, document):
    known = document.blocks("resource", "aws_sns_topic")
    labels = "aws_sns_topic", f"fresh_{len(known)}"
    block = hcl.NewBlock("resource", labels, [hcl.NewAttribute("name", value)])
    return [] if any(b.value("name").text == value for b in known) else hcl.add(document, block)


def raise_count(document):
    value = document.blocks()[0].value("count")
    return hcl.replace(value, "3") if value.text == "2" else []


def extract_name(document):
    """Moves one argument, and copies another."""
    queue = document.blocks()[0]
    if "name" not in queue.attributes:
        return []
    block = hcl.NewBlock("resource", ("aws_name", "a"), [item.text for item in queue.items])
    return hcl.remove(queue.attributes["name"]) + hcl.add(document, block)


def rename_argument(document):
    """Of the second queue, with its reads."""
    old = document.blocks()[1].attributes.get("name")
    reads = [each for each in hcl.references(document) if each.text == "aws_sqs_queue.b.name"]
    mended = [edit for each in reads for edit in hcl.replace(each, "aws_sqs_queue.b.title")]
    return hcl.replace(old, 'title = "b"') + mended if old else []


def add_read(document):
    value = hcl.NewAttribute("value", f"aws_sqs_queue.b.{document.blocks()[1].items[0].name}")
    output = hcl.NewBlock("output", ["b"], [value])
    return [] if document.block("output") else hcl.add(document, output)


@pytest.mark.parametrize(
    "changes",
    [
        [partial(in_lifecycle, "prevent_destroy"), partial(in_lifecycle, "create_before_destroy")],
        [partial(in_fresh_local, "1"), partial(in_fresh_local, "2")],
        [partial(in_fresh_resource, "1"), partial(in_fresh_resource, "2")],
        [raise_count, extract_name],
        [rename_argument, add_read],
        [add_read, rename_argument],
    ],
    ids=["one block", "one local", "one label", "copied", "new read", "new read first"],
)
def test_fixes_that_collide_only_in_meaning_take_turns(tmp_path, passes, changes):
    assert patched(tmp_path, QUEUES, changes) == one_after_another(QUEUES, changes)
    assert passes == [1, 1]


def test_renames_are_settled_before_all_else(tmp_path, passes):
    Repo.create(tmp_path, {"main.tf": QUEUES.replace('" "b"', '" "old"')})
    text = patched(tmp_path, QUEUES, [raise_count], after=[load_rule("tf-rename-moved")])
    assert "from = aws_sqs_queue.old" in text
    assert passes == [1, 1]


def test_any_number_of_fixes_may_wait_their_turn(tmp_path, passes):
    def check(module):
        queue = parse(module.project.source("main.tf")).blocks()[0]
        for name in (f"a{n}" for n in range(120) if f"a{n}" not in queue.attributes):
            fix = Fix.of(hcl.set_attribute(queue, name, "1"))._replace(claims=frozenset("a"))
            yield Finding("main.tf", 1, 1, "aws_sqs_queue.a", name, fix)

    rule = load_rule("tf-data-source-locals")._replace(needles=("resource",), check=check)
    assert patched(tmp_path, QUEUES, [], after=[rule]).count("= 1\n") == len(passes) == 120


def lower_count(document):
    value = document.blocks()[0].value("count")
    return hcl.replace(value, "2") if value.text == "3" else []


@pytest.mark.parametrize(
    "changes",
    [
        [raise_count, lower_count],
        [lambda document: hcl.replace(document.blocks()[0].value("count"), "2")],
        [lambda document: in_fresh_resource(str(len(document.items)), document)],
    ],
    ids=["undo each other", "change nothing", "grow"],
)
def test_fixes_that_never_settle_leave_the_module_alone(tmp_path, changes):
    outcome = many_rules.plan(write_tree(tmp_path, {"main.tf": QUEUES}), changes)
    assert outcome.changes == outcome.fixed == []
    assert ["never settle" in str(error) for error in outcome.errors] == [True]


@pytest.mark.parametrize("code", ['name = "twice"', "x = 1 y = 2"])
def test_a_patch_that_the_engine_would_refuse_is_caught(tmp_path, code):
    def spoil(document):
        return [] if code in document.text else hcl.add(document.blocks()[1], code)

    outcome = many_rules.plan(write_tree(tmp_path, {"main.tf": QUEUES}), [spoil])
    assert outcome.changes == []
    assert ["failed our own check" in str(error) for error in outcome.errors] == [True]


def test_a_raised_version_is_seen_by_every_later_rule(tmp_path, passes):
    def raise_floor(document):
        floor = document.block("terraform").value("required_version")
        return hcl.replace(floor, '">= 1.5"') if "1.0" in floor.text else []

    def work_around(document):
        return in_fresh_local("1", document) if "1.0" in document.text else []

    text = QUEUES + '\nterraform {\n  required_version = ">= 1.0"\n}\n'
    assert "locals" not in patched(tmp_path, text, [raise_count, raise_floor, work_around])
    assert passes == [1, 1]


@pytest.fixture
def moved_into_child(tmp_path):
    """The child comes first, and its fix makes the bucket unlike the one that the root had."""
    bucket = 'resource "aws_s3_bucket" "logs" {\n  bucket = "x"\n  acl    = "public-read"\n}\n'
    call = 'module "m" {\n  source = "../child"\n}\n'
    Repo.create(tmp_path, {"root/main.tf": bucket})
    return write_tree(tmp_path, {"root/main.tf": call, "child/main.tf": bucket})


def test_renames_are_settled_before_any_other_unit_is_fixed(moved_into_child):
    outcome = run.plan(Settings(moved_into_child, unsafe_fixes=True))
    assert [(f.rule, f.fix.safety) for f in outcome.fixed][1:] == [("tf-rename-moved", "safe")]
    assert outcome.fixed[0].rule == "tf-s3-split"
    assert outcome.findings == []


def test_a_unit_that_breaks_later_loses_its_rename_too(moved_into_child, monkeypatch):
    def check(module):
        raise FileError(module.paths[0], 1, "broken")

    rename = load_rule("tf-rename-moved")
    rules = [rename, rename._replace(id="tf-other", needs_base=False, check=check)]
    monkeypatch.setattr(run, "selected_rules", lambda *_: rules)
    outcome = run.plan(Settings(moved_into_child))
    assert len(outcome.errors) == 2
    assert outcome.changes == outcome.fixed == []
