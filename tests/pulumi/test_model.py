"""What the model answers about a Python program: options, what is inherited, and look-ups."""

from textwrap import dedent

import pytest

from codemods.engine.findings import Fix
from codemods.engine.project import Project
from codemods.engine.settings import Settings
from codemods.engine.tree import WorkingTree
from codemods.pulumi.expressions import UNREAD
from codemods.pulumi.new_code import Property, Verbatim
from codemods.pulumi.providers import UnreadProvider, providers_of
from codemods.pulumi.resources import listed_in
from codemods.python.language import LANGUAGE
from tests.support.cli import findings, write_tree
from tests.support.git import Repo

HEAD = """\
import pulumi
import pulumi_aws as aws
import pulumi_gcp as gcp
from pulumi import ResourceOptions as O

west = aws.Provider("west", region="us-west-2")
east = aws.Provider("east", region="us-east-1")
google = gcp.Provider("google")


class Box(pulumi.ComponentResource):
    def __init__(self, name, opts=None):
        super().__init__("acme:index:Box", name, None, opts)


"""


def files(code):
    return {"Pulumi.yaml": "name: a\nruntime: python\n", "__main__.py": HEAD + dedent(code) + "\n"}


def load(folder, code):
    write_tree(folder, files(code))
    return LANGUAGE.load(Project(WorkingTree(folder), Settings(folder)), "")


def queue(program):
    [found] = (each for each in program.resources(("Queue",)) if each.type.endswith("sqs.Queue"))
    return found


@pytest.mark.parametrize(
    ("setup", "opts", "protect", "is_certain", "unread"),
    [
        ("", "None", None, True, []),
        ("", "O(protect=True)", "True", True, []),
        ("", "O(protect=None)", None, True, []),
        ("shared = O(protect=True)", "shared", "True", True, []),
        ("", "O.merge(O(protect=True), O(protect=False))", "False", True, []),
        ("a = O(protect=True)", "a.merge(O(parent=west))", "True", True, []),
        ('more = {"protect": True}', "O(**more)", "True", True, []),
        ("import copy\na = O(protect=True)", "copy.copy(a)", "True", True, []),
        ("def make(on):\n    return O(protect=on)", "make(True)", "on", False, []),
        ("a = O()\na.protect = True", "a", "True", False, []),
        ("", "O(protect=True) if pulumi.get_stack() == 'p' else None", "True", False, []),
        ("from elsewhere import theirs", "theirs", None, False, ["theirs"]),
        ("from elsewhere import f", "O.merge(O(protect=True), f())", "True", False, ["f()"]),
        ("from elsewhere import more", "O(**more)", None, False, ["O(**more)"]),
        ("a = b = None\nwhile a:\n    a = b\n    b = a", "a", None, False, []),
    ],
)
def test_own_options(setup, opts, protect, is_certain, unread, tmp_path):
    options = queue(load(tmp_path, f'{setup}\naws.sqs.Queue("q", opts={opts})')).options
    assert (options.get("protect") and options.get("protect").code) == protect
    assert (options.is_certain, [each.code for each in options.unread]) == (is_certain, unread)


def test_merged_lists_are_joined_and_an_unread_part_stays_in_sight(tmp_path):
    code = """
    from elsewhere import more
    first = O(ignore_changes=["a"] + ["b"])
    aws.sqs.Queue("q", opts=O.merge(first, O(ignore_changes=[*more, "c"])))
    """
    listed = listed_in(queue(load(tmp_path, code)).options, "ignore_changes")
    assert [each.text for each in listed] == ["a", "b", None, "c"]


def test_a_parameter_is_unread_but_its_callers_are_known(tmp_path):
    code = """
    def make(opts):
        aws.sqs.Queue("q", opts=opts)
    make(O(protect=True))
    """
    resource = queue(load(tmp_path, code))
    assert [each.code for each in resource.options.unread] == ["opts"]
    assert [list(each.given) for each in resource.callers_options] == [["protect"]]


@pytest.mark.parametrize(
    ("parent", "own", "provider", "protect"),
    [
        ('aws.sns.Topic("t")', "", None, None),
        ('aws.sns.Topic("t", opts=O(provider=west, protect=True))', "", "west", "True"),
        (
            'aws.sns.Topic("t", opts=O(provider=west, protect=True))',
            "protect=False",
            "west",
            "False",
        ),
        ('aws.sns.Topic("t", opts=O(provider=west))', "provider=east", "east", None),
        ('gcp.pubsub.Topic("t", opts=O(provider=google))', "", None, None),
        ('Box("b", O(providers=[google, west]))', "", "west", None),
        ('Box("b", O(providers={"aws": east}))', "", "east", None),
        ('Box("b", O(provider=google))', "", None, None),
        ('Box("b", O(providers=[west, east]))', "", "east", None),
        ('Box("b", O(provider=west, providers=[east]))', "", "east", None),
        ('gcp.pubsub.Topic("t", opts=O(provider=west))', "", "west", None),
        ('Box("b", O(provider=west))', "provider=google", "west", None),
        ('Box("b", O(provider=west) or O())', "", "west", None),
        ('Box("b", O(parent=Box("c", O(provider=west, protect=True))))', "", "west", "True"),
        ('Box("b", O(providers=unknown))', "", UNREAD, None),
        ('Box("b", unknown)', "", UNREAD, UNREAD),
        ("unknown", "", UNREAD, UNREAD),
        ("unknown", "provider=east, protect=True", "east", "True"),
    ],
)
def test_what_is_inherited(parent, own, provider, protect, tmp_path):
    code = f'from x import unknown\nup = {parent}\naws.sqs.Queue("q", opts=O(parent=up, {own}))'
    program = load(tmp_path, code)
    instance = program.instance(queue(program))
    [found] = (UNREAD if isinstance(x, UnreadProvider) else x for x in providers_of(instance))
    assert (found.name_argument.text if found not in (None, UNREAD) else found) == provider
    assert getattr(instance.option("protect"), "code", instance.option("protect")) == protect


@pytest.mark.parametrize(
    ("name", "is_inherited"), [("retain_on_delete", True), ("delete_before_replace", False)]
)
def test_only_some_options_are_inherited(name, is_inherited, tmp_path):
    program = load(tmp_path, f'aws.sqs.Queue("q", opts=O(parent=Box("b", O({name}=True))))')
    assert bool(program.instance(queue(program)).option(name)) is is_inherited


@pytest.mark.parametrize(
    ("setup", "expected"),
    [
        ("o = O.merge(unknown, O(protect=True))", "True"),
        ("o = O.merge(O(protect=True), unknown)", UNREAD),
        ("o = O(protect=True) if unknown else None", UNREAD),
        ("o = O(protect=True)\no.protect = None", UNREAD),
        (
            "def f():\n    if unknown:\n        return O()\n    return O(protect=True)\no = f()",
            UNREAD,
        ),
    ],
)
def test_an_option_that_may_be_replaced_is_unread(setup, expected, tmp_path):
    program = load(tmp_path, f'from x import unknown\n{setup}\naws.sqs.Queue("q", opts=o)')
    found = program.instance(queue(program)).option("protect")
    assert getattr(found, "code", found) == expected


def test_a_fix_whose_old_type_cannot_be_read_is_not_offered(tmp_path):
    code = """
    class Base(pulumi.ComponentResource):
        def __init__(self, *args):
            super().__init__({})
    class Jobs(Base):
        def __init__(self, name, opts=None):
            super().__init__({})
            aws.sqs.Queue("q", name="q", opts=O(parent=self))
    Jobs("jobs")
    """
    old = files(code.format("*args", '"a:b:Jobs", name, None, opts'))
    new = files(
        code.replace("*args", "name, opts").format('"a:b:C", name, None, opts', "name, opts")
    )
    Repo.create(tmp_path, old).write(new)
    [finding] = findings(tmp_path, "--select", "pulumi-rename-alias")
    assert finding["fix"] == "none" and "old type" in finding["reason"]


LOOKUPS = """
from pulumi_aws.ec2 import get_vpc_output

region = aws.get_region()
vpc = get_vpc_output(default=True, opts=pulumi.InvokeOptions(provider=west))
config = pulumi.Config().get_int("n")


def label(where):
    return f"in {where.name}"


aws.sqs.Queue("q", name=label(region), tags={"vpc": vpc.id})
"""


def test_look_ups_with_their_arguments_options_and_uses(tmp_path):
    region, vpc = load(tmp_path, LOOKUPS).lookups(("get_",))
    assert (region.type, vpc.type) == ("pulumi_aws.get_region", "pulumi_aws.ec2.get_vpc")
    assert {name: each.literal for name, each in vpc.arguments.items()} == {"default": True}
    assert vpc.options.get("provider").code == "west"
    assert [read.at.code for read in region.uses().reads] == ["where.name"]
    assert [(x.resource.address, x.argument) for x in vpc.uses().consumers] == [
        ("aws.sqs.Queue(q)", "tags")
    ]
    assert region.finding("", Fix.declined("")).address == "aws.get_region(...)"


def test_a_read_of_a_look_up_can_be_rewritten(tmp_path):
    program = load(tmp_path, LOOKUPS)
    [read] = next(program.lookups(("get_region",))).uses().reads
    editor = program.editor()
    editor.replace(read.at, Property(Verbatim.of(read.owner), "region"))
    source = program.project.source("__main__.py")
    patched = LANGUAGE.rewrite(program.project, source, editor.edits())
    assert patched == source.text.replace("where.name", "where.region")
