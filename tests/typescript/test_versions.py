"""The version of an SDK that package.json and the locks give, and what --upgrade makes of it."""

import pytest

from codemods.engine.versions import Versions, version
from codemods.errors import FileError
from codemods.typescript.versions import declared_versions
from tests.support.cli import findings, read_tree, stackmend
from tests.support.git import Repo
from tests.typescript.projects import program, project_of, written

RELEASES = ("5.43.0", "6.0.0", "6.50.0", "6.50.9", "6.83.0", "7.0.0", "7.12.0")
AWS = "@pulumi/aws"
QUEUE = 'import * as aws from "@pulumi/aws";\n\nnew aws.sqs.Queue("jobs");\n'
WORKSPACE = {"package.json": {"workspaces": ["*"]}}


def needs(text, kind="dependencies", folder="app"):
    return {f"{folder}/package.json".lstrip("/"): {kind: {AWS: text}}}


def exactly(release):
    return Versions.exactly("pulumi-aws", release, "")


def admitted(root, files):
    versions = declared_versions(project_of(root, program("app") | files), "app", "pulumi-aws")
    return versions and [each for each in RELEASES if versions.both(exactly(each)).spans]


def between(least, most):
    return [each for each in RELEASES if version(least) <= version(each) <= version(most)]


@pytest.mark.parametrize(
    ("text", "least", "most"),
    [
        ("^6.50.0", "6.50.0", "6.83.0"),
        ("~6.50.0", "6.50.0", "6.50.9"),
        ("~6", "6.0.0", "6.83.0"),
        ("6.50.0", "6.50.0", "6.50.0"),
        ("=v6.50.0", "6.50.0", "6.50.0"),
        ("6", "6.0.0", "6.83.0"),
        ("6.x", "6.0.0", "6.83.0"),
        ("6.50.*", "6.50.0", "6.50.9"),
        (">= 6.50.0 < 7", "6.50.0", "6.83.0"),
        (">6", "7.0.0", "7.12.0"),
        ("<=6.50", "5.43.0", "6.50.9"),
        ("6.0.0 - 6.50", "6.0.0", "6.50.9"),
        ("^6.83.0 || ^7", "6.83.0", "7.12.0"),
        ("^7.0.0-alpha.1", "7.0.0", "7.12.0"),
    ],
)
def test_a_range(tmp_path, text, least, most):
    assert admitted(tmp_path, needs(text)) == between(least, most)


@pytest.mark.parametrize("text", ["latest", "*", "", "^6 || *", "file:../aws-6.tgz", "acme/aws#6"])
def test_what_is_no_range_says_nothing(tmp_path, text):
    assert admitted(tmp_path, needs(text)) is None


YARN_1 = """\
# yarn lockfile v1


"@pulumi/aws@^6.0.0", "@pulumi/aws@^6.1.0":
  version "6.50.0"
  dependencies:
    version "^1.0.0"

"@pulumi/aws@^6.80.0":
  version "6.83.0"
"""
BERRY = """\
__metadata:
  version: 8

"@pulumi/aws@npm:^6.0.0, @pulumi/aws@npm:^6.1.0":
  version: 6.50.0
  resolution: "@pulumi/aws@npm:6.50.0"

"@pulumi/aws@npm:^6.80.0":
  version: 6.83.0
"""
PNPM_9 = """\
lockfileVersion: '9.0'

importers:

  .: {}

  app:
    dependencies:
      '@pulumi/aws':
        specifier: ^6.1.0
        version: 6.50.0(typescript@5.6.2)

packages:

  '@pulumi/aws@6.83.0': {}
"""
PNPM_5 = "lockfileVersion: 5.4\ndependencies:\n  '@pulumi/aws': 6.50.0_typescript@4.9.5\n"
HOISTED = {f"node_modules/{AWS}": {"version": "6.83.0"}}
NESTED = {f"app/node_modules/{AWS}": {"version": "6.50.0"}}


@pytest.mark.parametrize(
    ("files", "release"),
    [
        ({"app/package-lock.json": {"packages": HOISTED}}, "6.83.0"),
        ({"app/package-lock.json": {"dependencies": {AWS: {"version": "6.50.0"}}}}, "6.50.0"),
        ({"app/npm-shrinkwrap.json": {"packages": HOISTED}}, "6.83.0"),
        (WORKSPACE | {"package-lock.json": {"packages": HOISTED}}, "6.83.0"),
        (WORKSPACE | {"package-lock.json": {"packages": HOISTED | NESTED}}, "6.50.0"),
        ({"app/yarn.lock": YARN_1}, "6.50.0"),
        ({"app/yarn.lock": "\ufeff" + YARN_1.replace("\n", " \r\n")}, "6.50.0"),
        (WORKSPACE | {"yarn.lock": BERRY}, "6.50.0"),
        ({"pnpm-workspace.yaml": "packages: [app]", "pnpm-lock.yaml": PNPM_9}, "6.50.0"),
        ({"app/pnpm-lock.yaml": PNPM_5}, "6.50.0"),
        ({f"app/node_modules/{AWS}/package.json": {"version": "6.50.9"}}, "6.50.9"),
        (WORKSPACE | {"package.json": {"workspaces": ["*"], "overrides": {AWS: "7.0.0"}}}, "7.0.0"),
    ],
)
def test_a_lock(tmp_path, files, release):
    assert admitted(tmp_path, needs("^6.1.0") | files) == [release]


@pytest.mark.parametrize(
    ("files", "releases"),
    [
        (needs("^7.0.0", "devDependencies"), ["7.0.0", "7.12.0"]),
        (needs("7.0.0", folder="") | {"app/package.json": {}}, ["7.0.0"]),
        (needs("latest") | {"app/package-lock.json": {"packages": HOISTED}}, ["6.83.0"]),
        (needs("catalog:") | {"pnpm-workspace.yaml": f"catalog:\n  '{AWS}': 7.0.0"}, ["7.0.0"]),
        # The lock is stale.
        (needs("7.0.0") | {"app/package-lock.json": {"packages": HOISTED}}, ["6.83.0", "7.0.0"]),
        # The lock is another project's.
        (needs("^6.50.9") | {"package-lock.json": {"packages": HOISTED}}, ["6.50.9", "6.83.0"]),
    ],
)
def test_which_file_counts(tmp_path, files, releases):
    assert admitted(tmp_path, files) == releases


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"app/package.json": f'{{\n"dependencies": {{"{AWS}": "7",}}}}'}, "json:2: invalid JSON"),
        (needs(">7 <6"), "package.json:3: pulumi-aws: no version satisfies"),
        (needs("6.1.2.!"), "package.json:3: pulumi-aws: "),
        ({"app/package-lock.json": f"{{\n<<<<<<< {AWS}"}, "lock.json:2: invalid JSON"),
        ({"app/yarn.lock": f"{YARN_1}<<<<<<< HEAD\n"}, "yarn.lock:11: it has a merge conflict"),
        ({"app/pnpm-lock.yaml": f"a: 1\n'{AWS}': b: c\n"}, "pnpm-lock.yaml:2: "),
    ],
)
def test_a_broken_file_is_named_with_its_line(tmp_path, files, message):
    with pytest.raises(FileError, match=message):
        admitted(tmp_path, needs("^6.1.0") | files)


def upgraded(root, files, *paths):
    written(root, program("app") | {"app/index.ts": QUEUE} | files)
    done = stackmend(root, "fix", "--upgrade", "pulumi-aws=7.12.0", *paths)
    assert done.status == 0, done.err
    return done.err, read_tree(root)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("^6.50.0", "^7.12.0"),
        ("~6.50.0", "~7.12.0"),
        ("6.50.0", "7.12.0"),
        ("6.x", "^7.12.0"),
        ("6.50.x", "7.12.x"),
        (">=6.0.0 <7.0.0", ">=7.12.0 <8.0.0"),
        ("^5.0.0 || ^6.0.0", "^7.12.0"),
        ("^7.12.0", "^7.12.0"),
    ],
)
def test_a_pin_is_raised_in_its_own_style(tmp_path, before, after):
    def package(text):
        head = '\ufeff{\r\n\t"description": "Größe 😀 \\ud83d\\ude00 \\/ 6",\r\n'
        return f'{head}\t"dependencies":{{"{AWS}x":"{before}","{AWS}":"{text}"}}\r\n}}'.encode()

    _, files = upgraded(tmp_path, {"app/package.json": package(before)})
    assert files["app/package.json"] == package(after)


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"app/package-lock.json": {"packages": HOISTED}}, "npm install"),
        (WORKSPACE | {"yarn.lock": BERRY}, "yarn install"),
        ({"app/pnpm-lock.yaml": PNPM_5}, "pnpm install"),
        ({}, "pulumi install"),
    ],
)
def test_the_lock_is_left_to_its_own_tool(tmp_path, files, command):
    before = read_tree(written(tmp_path, files))
    told, after = upgraded(tmp_path, needs("^6.1.0") | files)
    assert f"`{command}`" in told
    assert before.items() <= after.items()


def test_a_catalog_is_raised_for_all_its_programs_or_for_none(tmp_path):
    catalog = {"pnpm-workspace.yaml": f"packages: ['*']\ncatalog:\n  '{AWS}': ^6.1.0 # ours\n"}
    other = program("web") | needs("catalog:", folder="web") | {"web/index.ts": QUEUE}
    Repo.create(tmp_path)
    _, files = upgraded(tmp_path, catalog | needs("catalog:") | other, "app")
    assert b"^6.1.0" in files["pnpm-workspace.yaml"]
    [left] = findings(tmp_path, "--upgrade", "pulumi-aws=7.12.0", "app")
    assert "The program in web takes it too" in str(left)
    _, files = upgraded(tmp_path, {})
    assert files["pnpm-workspace.yaml"].endswith(b"': ^7.12.0 # ours\n")
