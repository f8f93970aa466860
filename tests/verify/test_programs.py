"""`stackmend verify` on Pulumi programs."""

import pytest

from tests.support.git import Repo
from tests.support.verify import FEW_FIXES, PROJECT, program, stackmend_verify

pytestmark = pytest.mark.engines


@pytest.fixture
def verify(python):
    return lambda repo, *more: stackmend_verify(repo.root, "--python", python, *FEW_FIXES, *more)


def changed(tmp_path, old, new, files=None):
    first = {"Pulumi.yaml": PROJECT, "__main__.py": program(old), **(files or {})}
    repo = Repo.create(tmp_path, first)
    repo.write({"__main__.py": program(new)})
    return repo


def test_a_name_from_a_file_fails_with_the_alias_to_add(tmp_path, verify):
    code = """
        for line in open("teams.txt"):
            name, member = line.split()
            thing(name, {"member": member})
        open("written", "w").close()
    """
    repo = changed(tmp_path, code, code, {"teams.txt": "red ann\nblue bob\n"})
    repo.write({"teams.txt": "red ann\ngreen bob\n"})
    done = verify(repo)
    assert done.stdout == (
        "FAILED: Pulumi program ., stack dev\n"
        "  recorded before and after: "
        "1 kept, 0 kept through an alias, 1 deleted, 1 added, 0 changed\n"
        "  would be deleted: test:index:Thing::blue\n"
        "    test:index:Thing::green (__main__.py:5) has the same inputs; to keep it, add\n"
        '    aliases=[pulumi.Alias(name="blue")] if name == "green" else []\n'
        "  added: test:index:Thing::green (__main__.py:5)\n"
        "  limit: there is no Pulumi.dev.yaml, so config has its defaults\n\n"
    )
    assert done.returncode == 1
    assert repo.git("status", "--porcelain", "--ignored") == "M teams.txt"


def test_allow_delete_accepts_only_what_it_names(tmp_path, verify):
    repo = changed(tmp_path, 'thing("tmp[0]"); thing("db")', "")
    partly = verify(repo, "--allow-delete", "tmp[0]")
    assert "deleted, as allowed: test:index:Thing::tmp[0]" in partly.stdout
    assert "would be deleted: test:index:Thing::db" in partly.stdout
    assert partly.returncode == 1
    assert verify(repo, "--allow-delete", "test:index:Thing::*").returncode == 0
    commented = changed(tmp_path / "other", 'thing("db")', "# stackmend: allow-delete[db] unused")
    assert "deleted, as allowed: test:index:Thing::db" in verify(commented).stdout


def test_pending_fixes_are_part_of_the_new_code(tmp_path, verify):
    grant = """
        import pulumi_gcp as gcp
        gcp.storage.BucketIAMMember("reader", bucket="b", role="roles/viewer", member="user:a")
    """
    repo = changed(tmp_path, grant, grant)
    done = verify(repo)
    assert "option delete_before_replace: (not set) -> true" in done.stdout
    assert "not written yet" in done.stderr
    assert done.returncode == 0
    assert repo.git("status", "--porcelain") == ""


def test_each_stack_is_checked_with_each_sides_config(tmp_path, verify):
    code = 'for i in range(pulumi.Config().require_int("nodes")): thing(f"node-{i}")'
    stacks = {f"Pulumi.{name}.yaml": "config: {'shop:nodes': 2}" for name in ("dev", "prod")}
    repo = changed(tmp_path, code, code, stacks)
    repo.write({"Pulumi.prod.yaml": "config: {'shop:nodes': 1}"})
    done = verify(repo)
    assert "HELD: Pulumi program ., stack dev" in done.stdout
    assert "FAILED: Pulumi program ., stack prod" in done.stdout
    assert verify(repo, "--stack", "dev").returncode == 0
    typo = verify(repo, "--stack", "prd")
    assert "the stacks are dev, prod" in typo.stdout
    assert typo.returncode == 2


def test_the_config_of_a_default_provider_is_compared(tmp_path, verify):
    config = "config: {{'test:region': {}, 'test:retries': {}, 'other:region': {}}}".format
    repo = changed(tmp_path, 'thing("a")', 'thing("a")', {"Pulumi.dev.yaml": config("a", 1, "a")})
    repo.write({"Pulumi.dev.yaml": config("b", 2, "b")})
    done = verify(repo)
    assert 'changed: config test:retries: "1" -> "2"' in done.stdout
    assert done.stdout.count("may replace all") == 1
    assert "not checked: test:region changed" in done.stdout
    assert done.returncode == 2


def test_changed_code_that_no_program_runs_is_no_pass(tmp_path, verify):
    names = ("lib/used.py", "lib/unused.py", "lib/test_used.py")
    main = program('import sys; sys.path.append("../lib"); import used; thing("a")')
    files = {"app/Pulumi.yaml": PROJECT, "app/__main__.py": main}
    repo = Repo.create(tmp_path, files | dict.fromkeys(names, ""))
    repo.write(dict.fromkeys(names, "import pulumi\n") | {"lib/other.py": "import os\n"})
    done = verify(repo)
    assert [line for line in done.stdout.splitlines() if line[:1].isupper()] == [
        "HELD: Pulumi program app, stack dev",
        "NOT CHECKED: file lib/unused.py",
    ]
    assert done.returncode == 2


def test_secrets_are_not_printed_and_paths_do_not_differ(tmp_path, verify):
    code = 'thing("db", {{"password": pulumi.Output.secret("{}"), "file": __file__}})'
    done = verify(changed(tmp_path, code.format("hunter2"), code.format("hunter3")))
    assert 'input password: "(secret)" -> "(secret)"' in done.stdout
    assert "hunter" not in done.stdout
    assert "input file" not in done.stdout


@pytest.mark.parametrize(
    ("old", "new", "status", "words"),
    [
        ('thing("a")', 'thing("a"); thing("a")', 1, "duplicate URN"),
        ('thing("a")', "thing(nothing)", 1, "the new code did not run: __main__.py:10: NameError"),
        ("thing(nothing)", 'thing("a")', 2, "the old code did not run"),
        ("", "import absent_package", 2, "No module named 'absent_package'"),
        ("", 'int(pulumi.Config().require("days"))', 2, "made-up values: config shop:days"),
        ("", "# Nothing.", 2, "neither version registered a resource"),
        (
            'pulumi.ProviderResource("test", "p", {"region": "north"})',
            'pulumi.ProviderResource("test", "p", {"region": "south"})',
            2,
            "the region of pulumi:providers:test::p changed",
        ),
        (
            'pulumi.ComponentResource("x:y:Vpc", "v", {"zones": 3}, None, True)',
            'pulumi.ComponentResource("x:y:Vpc", "v", {"zones": 2}, None, True)',
            2,
            "its children are made by a plugin",
        ),
        ('thing("a")', 'thing("a", id="a-1")', 2, "is now only read"),
    ],
)
def test_what_fails_and_what_could_not_be_checked(tmp_path, verify, old, new, status, words):
    done = verify(changed(tmp_path, old, new))
    assert words in done.stdout
    assert done.stdout.startswith("FAILED" if status == 1 else "NOT CHECKED")
    assert done.returncode == status


def test_only_programs_that_differ_are_run(tmp_path, verify):
    files = {"README.md": "a", "web/Pulumi.yaml": "name: web\nruntime: go\n"}
    for name in ("moved", "idle", "gone"):
        files[f"{name}/Pulumi.yaml"] = f"name: {name}\nruntime: python\n"
        files[f"{name}/__main__.py"] = program('thing("a")')
    repo = Repo.create(tmp_path, files)
    repo.git("mv", "moved", "here")
    repo.git("rm", "-r", "gone")
    repo.write({"README.md": "b", "web/main.go": ""})
    done = verify(repo)
    assert [line for line in done.stdout.splitlines() if line[:1].isupper()] == [
        "HELD: Pulumi program here, stack dev",
        "NOT CHECKED: Pulumi program web",
        "NOT CHECKED: Pulumi program gone",
    ]
    assert "1 kept" in done.stdout
    assert done.returncode == 2
    idle = verify(repo, "idle")
    assert (idle.stdout, idle.returncode) == ("", 0)
    assert "nothing to check" in idle.stderr


def test_a_branch_is_compared_with_where_it_forked(tmp_path, verify):
    repo = changed(tmp_path, 'thing("a")', "")
    repo.git("checkout", "-qb", "topic")
    repo.commit()
    assert verify(repo).returncode == 1
    missing = verify(repo, "--base", "nowhere")
    assert "git fetch" in missing.stderr
    assert missing.returncode == 2


def test_without_an_interpreter_nothing_passes(tmp_path):
    done = stackmend_verify(changed(tmp_path, "", 'thing("a")').root, *FEW_FIXES)
    assert "found no virtual environment" in done.stdout
    assert done.returncode == 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("config:\n  a: [1\n", "values.yaml:3: did not find expected"),
        ("function: {}", "values.yaml: Object contains unknown field `function`"),
        ("stacks: {a: 1}", "values.yaml: Expected `object`, got `int` - at `$.stacks"),
    ],
)
def test_a_bad_values_file_is_named(tmp_path, text, words):
    (tmp_path / "values.yaml").write_text(text)
    done = stackmend_verify(tmp_path, "--values", "values.yaml")
    assert words in done.stderr
    assert done.returncode == 2


@pytest.mark.parametrize(
    ("items", "hint"),
    [
        ("ac", '[pulumi.Alias(name="x-b")] if item == "c" else []'),
        ("dc", '{"c": [pulumi.Alias(name="x-b")], "d": [pulumi.Alias(name="x-a")]}.get(item, [])'),
    ],
)
def test_a_hint_for_a_loops_item_passes(items, hint, tmp_path, verify):
    def code(items, aliases=""):
        call = (
            f'pulumi.CustomResource("a:b:C", "x-" + item, {{"n": n}}, ResourceOptions({aliases}))'
        )
        return f"for n, item in enumerate({items!r}):\n    {call}"

    repo = changed(tmp_path, code("ab"), code(items))
    given = {line.strip() for line in verify(repo).stdout.splitlines() if "aliases=" in line}
    assert given == {f"aliases={hint}"}
    repo.write({"__main__.py": program(code(items, *given))})
    assert verify(repo).returncode == 0
