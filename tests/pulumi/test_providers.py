"""A fix is safe just where the resource keeps its provider, by our reading and by the SDK's."""

import pytest

from codemods.verify.recording import record
from tests.renames.scenarios import versions
from tests.support import engines
from tests.support.cli import findings, stackmend, write_tree
from tests.support.git import Repo

HEAD = """\
from pulumi import ResourceOptions as O
import pulumi_gcp as gcp

west = aws.Provider("west", region="us-west-2")
east = aws.Provider("east", region="us-east-1")
audit = aws.Provider("audit", profile="audit")
google = gcp.Provider("google")

class Box(pulumi.ComponentResource):
    def __init__(self, name, opts=None):
        super().__init__("acme:index:Box", name, None, opts)

class Jobs(pulumi.ComponentResource):
    def __init__(self, name, queue, opts=None):
        super().__init__("acme:index:Jobs", name, None, opts)
        aws.sqs.Queue(f"{name}-queue", name=queue, opts=O(parent=self))

"""


def under(parent, own="«¦parent=up»", name="@"):
    return f'up = {parent}\naws.sqs.Queue("{name}", name="@", opts=O({own}))'


def jobs(options):
    return f'Jobs("@«¦ new»", "@", O({options}))'


# «old¦new», and @ for the case's own name.
CHANGED = {
    "new parent": under('aws.sns.Topic("@", opts=O(provider=west))'),
    "dropped parent": under('Box("@", O(providers=[west]))', "«parent=up¦»"),
    "list": under('Box("@", O(providers=[google, west]))'),
    "dictionary": under('Box("@", O(providers={"aws": west}))'),
    "single": under('Box("@", O(provider=west))'),
    "grandparent": under('Box("@", O(parent=Box("@ outer", O(providers=[west]))))'),
    "parent of another package": under('gcp.pubsub.Topic("@", opts=O(providers=[west]))'),
    "parent of the same type": 'a, b = Box("@ a"), Box("@ b", O(provider=west))\n'
    + under("«a¦b»", "parent=up", "@«¦ new»"),
    "parent's option": under('Box("@", O(«¦provider=west»))', "parent=up", "@«¦ new»"),
    "own option added": under("None", "«¦provider=west»", "@«¦ new»"),
    "own option dropped": under("None", "«provider=west¦»", "@«¦ new»"),
    "own option changed": under("None", "provider=«west¦audit»", "@«¦ new»"),
    "providers beat provider": under(
        'Box("@", O(provider=west, providers=[east]))', "«provider=west¦parent=up»"
    ),
    "key that is no package": under(
        'Box("@", O(providers={"west": west}))', "«provider=west¦parent=up»"
    ),
    "component's provider": jobs("provider=«west¦east»"),
    "component's list": jobs("«¦providers=[west]»"),
    "component's dictionary": jobs('providers={"aws": «west¦east»}'),
}
KEPT = {
    "plain parent": under('Box("@")'),
    "provider of another package": under('Box("@", O(providers=[google]))'),
    "key of another package": under('Box("@", O(providers={"gcp": eval("google")}))'),
    "resource of another package": under('gcp.pubsub.Topic("@", opts=O(provider=google))'),
    "own option wins": under('Box("@", O(providers=[west]))', "provider=east«¦, parent=up»"),
    "now inherited": under('Box("@", O(providers=[west]))', "«provider=west¦parent=up»"),
    "now its own": under('Box("@", O(provider=west))', "«parent=up¦provider=west»"),
    "component respelled": jobs('«provider=west¦providers={"aws": west}»'),
    "component gains another package": jobs("providers=[west«¦, google»]"),
}
# The SDK can't tell these: they rest on what the code doesn't show, or on a plugin.
UNKNOWN = "from elsewhere import a, b\n"
BY_READING = [
    (UNKNOWN + under('Box("@", O(provider=west) if a else None)', "«provider=west¦parent=up»"), 0),
    (UNKNOWN + under('Box("@", O(providers=[west]))', "«¦parent=up, »**a"), 0),
    (UNKNOWN + under('Box("@", a)'), 0),
    (UNKNOWN + 'x, y = Box("x", a), Box("y", b)\n' + under("«x¦y»", "parent=up", "@«¦2»"), 0),
    (UNKNOWN + 'x, y = Box("x", a), Box("y", a)\n' + under("«x¦y»", "parent=up", "@«¦2»"), 1),
    (UNKNOWN + jobs("providers=«a¦b»"), 0),
    (UNKNOWN + jobs("providers=a"), 1),
    ('p = aws.Provider("p", region="«a¦b»")\n' + jobs("provider=p"), 0),
    ('p = aws.Provider("p", max_retries=«1¦2»)\n' + jobs("provider=p"), 1),
    *(
        (
            f"import pulumi_awsx as x\nup = {up}\n"
            'x.ecr.Repository("r", name="r", opts=O(«¦parent=up»))',
            ok,
        )
        for up, ok in [('Box("b", O(providers=[west]))', 0), ('Box("b")', 1)]
    ),
]


def verdict(folder, code):
    old, new = versions(HEAD + code.replace("@", "jobs"))
    Repo.create(folder, old).write(new)
    [finding] = findings(folder, "--select", "pulumi-rename-alias")
    assert finding["fix"] == "safe" or "another provider" in finding["reason"]
    return finding["fix"]


@pytest.mark.parametrize("name", CHANGED | KEPT)
def test_an_alias_is_safe_where_the_provider_stays(name, tmp_path):
    assert verdict(tmp_path, (CHANGED | KEPT)[name]) == ("safe" if name in KEPT else "unsafe")


@pytest.mark.parametrize(("code", "is_safe"), BY_READING)
def test_a_provider_that_cannot_be_read_is_the_same_only_from_the_same_code(
    code, is_safe, tmp_path
):
    assert verdict(tmp_path, code) == ("safe" if is_safe else "unsafe")


def test_a_child_that_keeps_its_urn_counts_too(tmp_path):
    code = jobs("«¦providers=[west]»")
    old, new = versions(HEAD.replace('f"{name}-queue"', '"queue"') + code.replace("@", "jobs"))
    Repo.create(tmp_path, old).write(new)
    [finding] = findings(tmp_path, "--select", "pulumi-rename-alias")
    assert finding["fix"] == "unsafe" and "Queue(queue) gets another provider" in finding["reason"]


@pytest.mark.parametrize(("own", "fix"), [("«¦parent=up»", "unsafe"), ("parent=up", "safe")])
def test_a_new_parent_may_bring_transformations(own, fix, tmp_path):
    code = under('Box("b", O(transformations=[lambda args: None]))', own, "«a¦b»")
    old, new = versions(HEAD + code)
    Repo.create(tmp_path, old).write(new)
    [finding] = findings(tmp_path, "--select", "pulumi-rename-alias")
    assert finding["fix"] == fix and (fix == "safe" or "transformations" in finding["reason"])


def test_one_name_in_another_region_is_another_resource(tmp_path):
    old, new = versions(HEAD + under("None", "provider=«west¦east»", "«a¦b»"))
    Repo.create(tmp_path, old).write(new)
    assert findings(tmp_path, "--select", "pulumi-rename-alias") == []


@pytest.mark.engines
def test_the_sdk_picks_another_provider_in_just_those_cases(tmp_path):
    def providers(stage, files):
        made = record(write_tree(tmp_path / stage, files), engines.pulumi_python()).resources
        queues = (each for each in made if each.type.endswith(":Queue"))
        return {each.inputs["name"]: each.options.get("provider") for each in queues}

    cases = (code.replace("@", name) for name, code in (CHANGED | KEPT).items())
    was, now = map(providers, ("old", "new"), versions(HEAD + "\n".join(cases)))
    assert was.keys() == now.keys() == {*CHANGED, *KEPT}
    assert {name for name in was if was[name] != now[name]} == set(CHANGED)


BUCKETS = {
    "own": ("O(provider=west)", "safe"),
    "listed": ("O(providers=[west])", "safe"),
    "inherited": ('O(parent=Box("a", O(providers=[west])))', "safe"),
    "overridden": ('O(provider=east, parent=Box("b", O(providers=[west])))', "safe"),
    "both": ("O(provider=east, providers=[west])", "unsafe"),
}


@pytest.mark.engines
def test_a_split_is_safe_where_the_new_resource_gets_the_provider_of_its_bucket(tmp_path):
    calls = (
        f'aws.s3.Bucket("{name}", versioning={{"enabled": True}}, opts={options})\n'
        for name, (options, _) in BUCKETS.items()
    )
    files = versions(HEAD + "".join(calls))[0] | {"requirements.txt": "pulumi-aws>=7\n"}
    verdicts = [each["fix"] for each in findings(write_tree(tmp_path, files))]
    stackmend(tmp_path, "fix", "--unsafe-fixes")
    made = record(tmp_path, engines.pulumi_python()).resources
    provider = {each.name: each.options.get("provider") for each in made}
    agree = [provider[name] == provider[f"{name}-versioning"] for name in BUCKETS]
    assert verdicts == [fix for _, fix in BUCKETS.values()]
    assert agree == [fix == "safe" for fix in verdicts]
