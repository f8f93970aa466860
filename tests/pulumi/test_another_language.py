"""The rules on an adapter that knows no Python: a program as plain data, edited as JSON."""

import subprocess
import sys
from types import SimpleNamespace

from codemods.engine.findings import Edit, Finding
from codemods.engine.versions import Versions
from codemods.pulumi import new_code as new
from codemods.pulumi.blocks import Inline, InlineBlock
from codemods.pulumi.expressions import FILLED, UNREAD
from codemods.pulumi.options import OwnOptions
from codemods.pulumi.resources import Reach, Uses
from codemods.python.dialect import DIALECT
from codemods.rules.iam_replacement import pulumi_iam_delete_before_replace as iam
from codemods.rules.s3_split import pulumi_s3_split as split
from tests.support.cli import CHECKOUT


class Data:
    """An expression."""

    path, position, may, effects, is_list = "main.json", ("main.json", 0), FILLED, (), False

    def __init__(self, data):
        self.data, self.code, self.as_name = data, repr(data), (data,)
        self.literal = self.constant = UNREAD if isinstance(data, dict | list) else data

    def contains(self, other):
        return True


class Entry:
    """A resource, and the reader of its blocks."""

    dialect = DIALECT
    options, options_argument, callers_options, copied = OwnOptions(), None, (), ()

    def __init__(self, type_, name, **arguments):
        self.type, self.name, self.call = type_, Data(name), Data(arguments)
        self.arguments = self.possible_arguments = {k: Data(v) for k, v in arguments.items()}

    def uses(self, stands_in):
        return Uses([], [])

    def reach(self):
        return Reach([], [], [])

    def finding(self, message, fix, argument=None):
        return Finding("main.json", 1, 1, self.type, message, fix)

    def block_reader(self):
        return self

    def may_resolve_to_null(self, *_):
        return False

    def list_variable(self, argument):
        return None

    def blocks(self, inline):
        data = inline.values[0].data if inline else []
        objects = data if isinstance(data, list) else [data]
        return [InlineBlock({k: Inline((Data(v),)) for k, v in x.items()}) for x in objects]


class Changes:
    """An editor, and its one placement."""

    dialect = DIALECT
    holder, exists = new.Verbatim("it"), new.ALWAYS

    def __init__(self, written):
        self.written = written

    def add_option(self, resource, name, value):
        self.written.append({name: as_json(value)})

    def below(self, resource, kind):
        return self

    def condition_of(self, argument):
        return new.ALWAYS

    def is_spoilt(self, values):
        return False

    def move(self, argument, statements, rewrites, copied, flag):
        self.written += map(as_json, statements)

    def edits(self):
        return [Edit("main.json", 0, 0, repr(self.written[-1]))]


def as_json(code):
    match code:
        case new.Constant(value) | new.Interpolation([value]):
            return value
        case new.Verbatim(text, source):
            return source.data if source else f"${text}"
        case new.Property(owner, name):
            return f"{as_json(owner)}.{name}"
        case new.Suffixed(start, ending):
            return start.data + ending
        case new.ListOf(items):
            return list(map(as_json, items))
        case new.Record(_, entries):
            return {key: as_json(each) for key, each in entries.items()}
        case new.NewResource(type_, name, arguments, options):
            return [type_, as_json(name), as_json(new.Record("", arguments | options))]
    raise AssertionError(code)


def run(rule, resource):
    written = []
    program = SimpleNamespace(
        dialect=DIALECT,
        resources=lambda needles: iter([resource]),
        resources_given=lambda types, arguments: iter([resource]),
        versions=lambda name: Versions.exactly(name, "7.0.0", "a lock"),
        editor=lambda: Changes(written),
    )
    found = [each for each in rule.check(program) if isinstance(each, Finding)]
    return [each.fix.safety for each in found], written


def test_an_option_is_added():
    grant = Entry("pulumi_gcp.storage.BucketIAMMember", "reader")
    assert run(iam, grant) == (["safe"], [{"delete_before_replace": True}])


def test_a_bucket_is_split_with_the_same_mapping_and_the_same_caveat():
    rule = {"enabled": True, "prefix": "a/", "transitions": [{"storage_class": "GLACIER"}]}
    verdicts, written = run(split, Entry("pulumi_aws.s3.Bucket", "logs", lifecycle_rules=[rule]))
    converted = {
        "id": "rule-1",
        "status": "Enabled",
        "filter": {"prefix": "a/"},
        "transitions": [{"days": 0, "storage_class": "GLACIER"}],
    }
    arguments = {"bucket": "$it.id", "rules": [converted], "parent": "$it"}
    assert verdicts == ["unsafe"]
    assert written == [["pulumi_aws.s3.BucketLifecycleConfiguration", "logs-lifecycle", arguments]]


def test_the_rules_and_the_model_load_nothing_of_python():
    paths = [*CHECKOUT.glob("codemods/rules/**/*.py"), *CHECKOUT.glob("codemods/pulumi/**/*.py")]
    names = (".".join(path.relative_to(CHECKOUT).with_suffix("").parts) for path in paths)
    imports = ", ".join(names)
    command = [sys.executable, "-c", f"import sys, {imports}; print(*sys.modules)"]
    loaded = subprocess.check_output(command, cwd=CHECKOUT, text=True).split()
    assert "codemods.rules.rename.missing_aliases" in loaded
    assert not {"libcst", "codemods.python"} & set(loaded)
