"""What `delete_before_replace` on a grant reaches, by our reading and by the real SDK's."""

from textwrap import dedent, indent

import pytest

from codemods.verify.recording import record
from tests.support import engines
from tests.support.cli import findings, write_tree

HEAD = """\
import dataclasses
import json

import pulumi
import pulumi_aws as aws
import pulumi_gcp as gcp
from pulumi import Output, ResourceOptions as O

"""
PROJECT = {"Pulumi.yaml": "name: a\nruntime: python\n"}
GRANT = 'gcp.storage.BucketIAMMember("grant", bucket="b", role="r", member="m")'
BOX = """
class Box(pulumi.ComponentResource):
    def __init__(self, value=None, opts=None):
        super().__init__("a:b:Box", "box", {"value": value}, opts)
"""
HOLDER = BOX + "        self.held = GRANT\n        self.register_outputs({'id': self.held.id})\n"

# In each, DISK(x) is a resource with x as an input, and AFTER(x) one with x as its options.
REACHED = {
    "direct": "DISK(GRANT.bucket)",
    "variable": "g = GRANT\nb = g.bucket\nDISK(b)",
    "apply": "DISK(GRANT.etag.apply(lambda _: 'b'))",
    "closure": "g = GRANT\nDISK(Output.from_input(1).apply(lambda _: g.bucket))",
    "callback": "g = GRANT\ndef f(_):\n    return g.bucket\nDISK(Output.from_input(1).apply(f))",
    "all": "DISK(Output.all('a', GRANT.id)[0])",
    "all by keyword": "DISK(Output.all(a='a', b=GRANT.id)['a'])",
    "concat": "DISK(Output.concat('a', GRANT.id))",
    "format": "DISK(Output.format('{a}', a=GRANT.id))",
    "json": "DISK(Output.json_dumps({'a': [GRANT.id]}))",
    "dictionary": "d = {'a': GRANT}\nDISK(d['a'].id)",
    "filled": "d = {}\nd['a'] = GRANT\nfor g in d.values():\n    DISK(g.id)",
    "nested": "d = {}\nd.setdefault('a', []).append(GRANT)\nDISK(d['a'][0].id)",
    "second name": "a = []\nb = a\nb.append(GRANT)\nDISK(a[0].id)",
    "caller's list": "def f(into):\n    into.append(GRANT)\na = []\nf(a)\nDISK(a[0].id)",
    "comprehension": "gs = [GRANT for _ in 'a']\n[DISK(g.id) for g in gs]",
    "return": "def f():\n    return 1, GRANT\n_, g = f()\nDISK(g.id)",
    "yield": "def f():\n    yield GRANT\nfor g in f():\n    DISK(g.id)",
    "parameter": "def f(g):\n    DISK(g.id)\nf(GRANT)",
    "default": "def f(g=GRANT):\n    DISK(g.id)\nf()",
    "args": "def f(*gs):\n    DISK(gs[0].id)\nf(GRANT)",
    "kwargs": "def f(**more):\n    gcp.compute.Disk('user', **more)\nf(zone=GRANT.id)",
    "twice through": """
        def inner(x):
            return x
        def outer(x):
            return inner(x)
        g = GRANT
        outer(g)
        DISK(outer(g).id)
        outer(g)""",
    "whole in apply": "Output.from_input(GRANT).apply(lambda g: DISK(g.id))",
    "attribute": HOLDER + "DISK(Box().held.id)",
    "attribute of an item": HOLDER + "for box in [Box()]:\n    DISK(box.held.id)",
    "getattr": HOLDER + "DISK(getattr(Box(), 'held').id)",
    "subclass": HOLDER + "class B(Box):\n    def f(self):\n        DISK(self.held.id)\nB().f()",
    "property": HOLDER
    + "    @property\n    def b(self):\n        return self.held.id\nDISK(Box().b)",
    "set from outside": BOX + "box = Box()\nbox.extra = GRANT\nDISK(box.extra.id)",
    "inside a component": BOX + "        DISK(value)\nBox(GRANT.id)",
    "inherited constructor": BOX + "        DISK(value)\nclass B(Box):\n    pass\nB(GRANT.id)",
    "dataclass": """
        @dataclasses.dataclass
        class Args:
            key: object
            def make(self):
                DISK(self.key)
        Args(GRANT.id).make()""",
    "own resource": """
        class Args:
            def __init__(self, key):
                self.key = key
        class Own(pulumi.CustomResource):
            def __init__(self, name, args):
                super().__init__("a:b:Own", name, {**vars(args)})
        Own("user", Args(GRANT.id))""",
    "args object": "gcp.compute.Disk('user', gcp.compute.DiskArgs(zone=GRANT.id))",
    "look-up": "DISK(gcp.storage.get_bucket_output(name=GRANT.bucket).name)",
    "look-up that waits": """
        after = pulumi.InvokeOutputOptions(depends_on=[GRANT])
        DISK(gcp.storage.get_bucket_output(name="b", opts=after).name)""",
    "provider": "gcp.Provider('user', project=GRANT.bucket)",
    "deleted_with": "AFTER(O(deleted_with=GRANT))",
    "replace_with": "AFTER(O(replace_with=[GRANT]))",
    "option set later": "o = O()\no.deleted_with = GRANT\nAFTER(o)",
}
UNTOUCHED = {
    "unused": "g = GRANT\nDISK('b')",
    "depends_on": "AFTER(O(depends_on=[GRANT]))",
    "merged": "gs = []\ngs.append(GRANT)\nAFTER(O.merge(O(protect=True), O(depends_on=gs)))",
    "unpacked options": "more = {'depends_on': [GRANT]}\nAFTER(O(**more))",
    "appended option": "o = O(depends_on=[])\no.depends_on.append(GRANT)\nAFTER(o)",
    "through a function": "def f(after):\n    AFTER(O(depends_on=after))\nf([GRANT])",
    "parent": "AFTER(O(parent=GRANT))",
    "export": "pulumi.export('e', Output.concat(GRANT.etag, 'a'))\nDISK('b')",
    "log": "g = GRANT\ng.id.apply(print)\npulumi.log.info('made', g)\nDISK('b')",
    "plain value in apply": "GRANT.bucket.apply(lambda name: DISK(name))",
    "another item": "d = {'a': GRANT, 'b': 'b'}\nDISK(d['b'])",
    "another result": "def f():\n    return 'b', GRANT\nb, _ = f()\nDISK(b)",
    "another call": "def f(x):\n    return x\nf(GRANT)\nDISK(f('b'))",
    "component's output": HOLDER + "AFTER(O(depends_on=[Box().held]))",
    "component's input": BOX + "        AFTER(O(parent=self))\nBox(GRANT.id)",
    "component's options": BOX + "        AFTER(opts)\nBox(opts=O(depends_on=[GRANT]))",
    "another class": HOLDER + "class C:\n    held = 'b'\nBox()\nDISK(C().held)",
}


def spelled(code, prefix=""):
    for short, full in {
        "GRANT": GRANT.replace("grant", f"{prefix}grant"),
        "DISK(": "gcp.compute.Disk('user', zone=",
        "AFTER(": "gcp.compute.Disk('user', opts=",
        "'user'": repr(f"{prefix}user"),
        '"user"': repr(f"{prefix}user"),
        '"box"': repr(f"{prefix}box"),
    }.items():
        code = code.replace(short, full)
    return dedent(code).strip() + "\n"


def verdict(folder, files):
    write_tree(
        folder, {name: HEAD * name.endswith(".py") + spelled(x) for name, x in files.items()}
    )
    [finding] = findings(folder, "--select", "pulumi-iam")
    return finding["fix"], finding["reason"]


@pytest.mark.parametrize("name", REACHED)
def test_a_reader_makes_the_fix_unsafe(name, tmp_path):
    fix, reason = verdict(tmp_path, PROJECT | {"__main__.py": REACHED[name]})
    assert fix == "unsafe" and "deletes that resource first" in reason


@pytest.mark.parametrize("name", UNTOUCHED)
def test_what_only_waits_keeps_it_safe(name, tmp_path):
    assert verdict(tmp_path, PROJECT | {"__main__.py": UNTOUCHED[name]}) == ("safe", None)


@pytest.mark.engines
def test_the_sdk_registers_a_dependent_input_in_just_those_cases(tmp_path):
    cases = REACHED | UNTOUCHED
    bodies = (indent(spelled(code, f"{name} "), "    ") for name, code in cases.items())
    program = HEAD + "".join(f"def case():\n{body}case()\n" for body in bodies)
    folder = write_tree(tmp_path, PROJECT | {"__main__.py": program})
    made = {each.name: each for each in record(folder, engines.pulumi_python()).resources}

    def is_reached(name):
        user, grant = made[f"{name} user"], made[f"{name} grant"].urn
        named = [user.options.get("deleted_with"), *user.options.get("replace_with", ())]
        by_input = grant in user.dependencies and grant not in user.options.get("depends_on", ())
        return by_input or grant in named

    assert set(filter(is_reached, cases)) == set(REACHED)


@pytest.mark.parametrize(
    ("code", "fix"),
    [
        ("aws.ssm.Parameter('p', type='String', value=GRANT.id)", "safe"),
        ("aws.ssm.Parameter('p', type='String', name=GRANT.id)", "unsafe"),
        ("aws.ssm.Parameter('p', value=GRANT.id, opts=O(replace_on_changes=['*']))", "unsafe"),
        (
            "gcp.compute.Disk('d', source_disk=GRANT.id, opts=O(ignore_changes=['sourceDisk']))",
            "unsafe",
        ),
        (
            "def t(args):\n    args.props['zone'] = GRANT.etag\n"
            "gcp.compute.Disk('d', opts=O(transformations=[t]))",
            "unsafe",
        ),
        ("gcp.compute.Disk('d', zone=GRANT.id, opts=O(id='read'))", "safe"),
        ("import pulumi_awsx as awsx\nawsx.ec2.Vpc('v', tags={'a': GRANT.id})", "unsafe"),
    ],
)
def test_only_an_input_that_is_known_to_stay_is_harmless(code, fix, tmp_path):
    assert verdict(tmp_path, PROJECT | {"__main__.py": code})[0] == fix


@pytest.mark.parametrize(
    "code",
    [
        "from elsewhere import f\nf(GRANT)",
        "from elsewhere import Database\nDatabase('d', key=GRANT.id)",
        "from elsewhere import thing\nthing.attach({'a': GRANT})",
        "from elsewhere import thing\nsetattr(thing, 'a', GRANT)",
        "list(map(lambda g: DISK(g.id), [GRANT]))",
        "def f(a, b):\n    DISK(b.id)\nf(*[1, GRANT])",
    ],
)
def test_a_grant_that_cannot_be_followed_is_not_harmless(code, tmp_path):
    fix, reason = verdict(tmp_path, PROJECT | {"__main__.py": code})
    assert fix == "unsafe" and "can't be followed" in reason


MAKER = "def make():\n    return GRANT"


@pytest.mark.parametrize(
    ("module", "main", "fix"),
    [
        ("g = GRANT", "from iam import g as it\nDISK(it.id)", "unsafe"),
        ("g = GRANT", "import iam\nDISK(iam.g.id)", "unsafe"),
        ("g = GRANT", "from iam import *\nDISK(g.id)", "unsafe"),
        ("g = None\nif input():\n    g = GRANT", "from iam import g\nDISK(g.id)", "unsafe"),
        ("g = None\nif input():\n    g = GRANT", "import iam\nDISK(iam.g.id)", "unsafe"),
        ("g = GRANT", "import iam\ng = 'b'\nDISK(g)", "safe"),
        (MAKER, "import iam\nDISK(iam.make().id)", "unsafe"),
        (MAKER, "import iam\nAFTER(O(depends_on=[iam.make()]))", "safe"),
        (HOLDER, "from iam import Box\nDISK(Box().held.id)", "unsafe"),
        (HOLDER, "from iam import Box\nBox()", "safe"),
    ],
)
@pytest.mark.parametrize("home", ["app/iam.py", "lib/iam/__init__.py"])
def test_other_files_and_shared_packages(home, module, main, fix, tmp_path):
    files = {"app/Pulumi.yaml": PROJECT["Pulumi.yaml"], "app/__main__.py": main, home: module}
    assert verdict(tmp_path, files)[0] == fix


@pytest.mark.parametrize(
    ("module", "fix"),
    [
        (MAKER, "unsafe"),
        (HOLDER, "unsafe"),
        (HOLDER.replace("held", "_held"), "safe"),
        ("def make():\n    g = GRANT\n    AFTER(O(depends_on=[g]))", "safe"),
    ],
)
def test_a_library_may_have_any_caller(module, fix, tmp_path):
    assert verdict(tmp_path, {"iam/__init__.py": module})[0] == fix
