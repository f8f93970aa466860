"""`stackmend verify` on TypeScript programs, with their own node_modules."""

import json
import os
import shutil

import pytest

from tests.support import engines
from tests.support.node import PROJECT, program
from tests.support.verify import FEW_FIXES, changed, stackmend_verify

pytestmark = pytest.mark.engines

IGNORED = {".gitignore": "node_modules\ndist\n"}


def verify(repo, *arguments, checks_types=False):
    variables = {"PATH": f"{engines.node().parent}{os.pathsep}{os.environ['PATH']}"}
    if not checks_types:
        variables["PULUMI_NODEJS_TRANSPILE_ONLY"] = "true"
    return stackmend_verify(repo.root, *FEW_FIXES, *arguments, **variables)


def install(folder):
    (folder / "node_modules" / "@pulumi").mkdir(parents=True)
    for package in ("@pulumi/pulumi", "@types"):
        (folder / "node_modules" / package).symlink_to(engines.node_modules() / package)


def edited(folder, old, new):
    files = {**IGNORED, "Pulumi.yaml": PROJECT, "index.ts": program(old)}
    repo = changed(folder, files, {"index.ts": program(new)})
    install(folder)
    return repo


def test_a_rename_fails_until_it_has_the_aliases_that_are_suggested(tmp_path):
    old = """
        const parent = new Group("g");
        new Thing("blue", { n: 1 }, { retainOnDelete: true });
        new Thing("inner", { n: 2 }, { parent });
        for (const zone of ["x", "y"]) new Thing(`a-${zone}`, { zone });
    """
    new = """
        const parent = new Group("g");
        new Thing("green", { n: 1 }, { parent, %s });
        new Thing("inner", { n: 2 }, { %s });
        for (const zone of ["x", "y"]) new Thing(`b-${zone}`, { zone }, { %s });
    """
    aliases = (
        'aliases: [{ name: "blue", parent: pulumi.rootStackResource }]',
        'aliases: [{ parent: pulumi.createUrn("g", "test:index:Group") }]',
        'aliases: zone === "x" ? [{ name: "a-x" }] : zone === "y" ? [{ name: "a-y" }] : []',
    )
    repo = edited(tmp_path, old, new % ("", "", ""))
    done = verify(repo)
    assert done.returncode == 1, done.stdout
    assert set(aliases) < set(map(str.strip, done.stdout.splitlines()))
    assert "::green (index.ts:11) has the same inputs" in done.stdout
    assert "with retainOnDelete" in done.stdout

    repo.write({"index.ts": program(new % aliases)})
    done = verify(repo)
    assert done.returncode == 0, done.stdout
    assert "1 kept, 4 kept through an alias, 0 deleted" in done.stdout
    assert "option retainOnDelete: true -> (not set)" in done.stdout


@pytest.mark.parametrize(
    ("old", "new", "status", "words"),
    [
        ("", 'new Thing("b", 1 as number);', 1, "did not run: index.ts:10: TSError: TS2345"),
        ('const n: number = "";', 'new Thing("b");', 0, "limit: types are not checked"),
    ],
)
def test_types_are_checked_as_pulumi_would(tmp_path, old, new, status, words):
    done = verify(edited(tmp_path, old, new), checks_types=True)
    assert (done.returncode, words in done.stdout) == (status, True), done.stdout


def test_a_crash_for_want_of_a_variable_is_no_failure(tmp_path):
    done = verify(edited(tmp_path, "", 'if (!process.env.TEAM) throw new Error("no team");'))
    assert done.returncode == 2
    assert (
        "index.ts:10: Error: no team; it was given made-up values: unset variable TEAM"
        in done.stdout
    )


def workspace(folder, kind="commonjs", is_built=True):
    """The library's build is ignored by git, and is of the old code."""
    source = 'export const name: string = "%s";\n'
    library = {"name": "@acme/names", "type": kind, "main": "dist/index.js"}
    files = {
        **IGNORED,
        "package.json": '{"workspaces": ["infra", "names"]}',
        "app/server.ts": "",
        "infra/Pulumi.yaml": PROJECT,
        "infra/package.json": json.dumps({"type": kind, "dependencies": {"@acme/names": "*"}}),
        "infra/index.ts": program('import { name } from "@acme/names";\nnew Thing(name);'),
        "names/package.json": json.dumps(library),
        "names/src/index.ts": source % "blue",
        "names/tsconfig.json": '{"compilerOptions": {"outDir": "dist"}}',
    }
    build = 'export const name = "blue";' if kind == "module" else 'exports.name = "blue";'
    built = {"names/dist/index.js": build} if is_built else {}
    return changed(folder, files, {"names/src/index.ts": source % "green", **built})


@pytest.mark.parametrize("is_built", [True, False])
def test_a_package_of_the_workspace_is_run_from_each_sides_source(tmp_path, is_built):
    repo = workspace(tmp_path, is_built=is_built)
    install(tmp_path)
    (tmp_path / "node_modules/@acme").mkdir()
    (tmp_path / "node_modules/@acme/names").symlink_to("../../names")
    done = verify(repo)
    assert (done.returncode, 'aliases: [{ name: "blue" }]' in done.stdout) == (1, True), done.stdout


def test_a_build_that_both_sides_ran_proves_nothing(tmp_path):
    done = verify(workspace(tmp_path, "module"), "--node-modules", engines.esm_node_modules())
    assert done.returncode == 2
    assert "one build, names/dist/index.js, though names/src/index.ts changed" in done.stdout


def test_an_applications_code_runs_no_program(tmp_path):
    repo = workspace(tmp_path)
    repo.git("checkout", "names")
    repo.write({"app/server.ts": "export {};\n"})
    assert verify(repo).returncode == 0
    repo.write({"app/parts.ts": program("")})
    assert "no program that was recorded imports it" in verify(repo).stdout


def test_data_that_a_program_requires_is_no_build(tmp_path):
    repo = edited(tmp_path, "", 'new Thing(require("./names.json").first);')
    repo.write({"names.json": '{"first": "a"}', "handler.ts": "export {};", ".gitignore": "n*"})
    assert verify(repo).returncode == 0


def test_code_from_the_checkout_stops_the_check(tmp_path):
    repo = edited(tmp_path, "", f"require({json.dumps(str(tmp_path / 'name.js'))});")
    repo.write({"name.js": ""})
    assert "name.js was loaded from the checkout" in verify(repo).stdout


def test_a_program_that_moved_keeps_its_packages(tmp_path):
    files = {**IGNORED, "a/Pulumi.yaml": PROJECT, "a/index.ts": program('new Thing("t");')}
    repo = changed(tmp_path, files, {})
    repo.git("mv", "a", "b")
    install(tmp_path / "b")
    assert "1 kept" in verify(repo).stdout


def test_an_upgrade_of_the_sdk_needs_both(tmp_path):
    code = 'import * as aws from "@pulumi/aws";\nnew aws.s3.%s("logs");\n'
    package = '{"dependencies": {"@pulumi/aws": "^%s.0.0"}}'
    old = {"Pulumi.yaml": PROJECT, "package.json": package % 6, "index.ts": code % "BucketV2"}
    repo = changed(tmp_path, old, {"package.json": package % 7, "index.ts": code % "Bucket"})
    new = ("--node-modules", engines.node_modules(7))
    done = verify(repo, *new)
    assert (done.returncode, "pass --base-node-modules with the old" in done.stdout) == (2, True)
    done = verify(repo, *new, "--base-node-modules", engines.node_modules(6))
    assert done.returncode == 0, done.stdout
    assert "1 kept through an alias" in done.stdout
    assert "SDK @pulumi/aws: 6.83.0 -> 7.48.0" in done.stdout


def test_what_is_missing_is_named(tmp_path):
    repo = changed(tmp_path / "p", {"Pulumi.yaml": PROJECT}, {"index.ts": program("")})
    done = verify(repo)
    assert (done.returncode, "run `pulumi install`" in done.stdout) == (2, True)
    repo.write({".pnp.cjs": ""})
    assert "Plug'n'Play" in verify(repo).stdout
    (tmp_path / "git").symlink_to(shutil.which("git"))
    done = stackmend_verify(repo.root, *FEW_FIXES, PATH=str(tmp_path))
    assert (done.returncode, "found no `node` on PATH" in done.stdout) == (2, True)
