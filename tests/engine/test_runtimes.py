"""A Pulumi project in a language that we don't read is named."""

import pytest

from tests.support.cli import findings, stackmend, write_tree
from tests.support.git import Repo
from tests.support.samples import GRANT, POLICY


def project(folder, runtime):
    return {f"{folder}/Pulumi.yaml": f"name: app\nruntime:{runtime}\n"}


def note(where, language):
    reason = f"stackmend reads Python, TypeScript and JavaScript, and not {language}."
    return f"note: The Pulumi {where} not checked: {reason}\n"


@pytest.mark.parametrize(
    ("runtime", "language"),
    [
        (" go", "Go"),
        (" 'dotnet' # C#", ".NET"),
        ("\n  name: java\n  options:\n    binary: app.jar", "Java"),
        (" {name: yaml}", "YAML"),
        (" rust", "the runtime 'rust'"),
    ],
)
@pytest.mark.parametrize("command", ["check", "diff", "fix"])
def test_it_is_not_said_that_there_is_no_code(tmp_path, runtime, language, command):
    done = stackmend(write_tree(tmp_path, project("app", runtime)), command)
    expected = note("project in app was", language) + "Nothing was checked: see the note above.\n"
    assert (done.status, done.err) == (0, expected)


def test_one_note_for_each_language_beside_what_is_read(tmp_path):
    files = {"main.tf": POLICY} | project("api", " dotnet") | project("web", " dotnet")
    for number in range(7):
        files |= project(f"go{number}", " go")
    done = stackmend(write_tree(tmp_path, files), "check")
    assert done.status == 1
    assert done.err.startswith(
        note("projects in api and web were", ".NET")
        + note("projects in go0, go1, go2, go3, go4 and 2 more were", "Go")
    )


@pytest.mark.parametrize(
    ("arguments", "is_named"),
    [
        (["app/main.go"], True),
        (["app/network"], True),
        (["app/Pulumi.yaml"], True),
        (["docs"], False),
        (["--exclude", "app"], False),
        (["--select", "tf"], False),
        (["--whole-change"], False),
    ],
)
def test_only_where_it_was_asked_for(tmp_path, arguments, is_named):
    code = dict.fromkeys(("app/main.go", "app/network/vpc.go", "docs/a.md"), "package main\n")
    Repo.create(tmp_path, project("app", " go") | code)
    assert ("in app was not checked" in stackmend(tmp_path, "check", *arguments).err) == is_named


def test_the_hook_names_one_that_the_change_touches(tmp_path):
    repo = Repo.create(tmp_path, project("app", " go") | project("other", " go"))
    repo.write({"app/main.go": "package main\n"})
    assert note("project in app was", "Go") in stackmend(tmp_path, "check", "--whole-change").err


def test_a_program_inside_one_is_read(tmp_path):
    files = project("app", " go") | project("app/iam", " python") | {"app/iam/__main__.py": GRANT}
    assert [each["path"] for each in findings(write_tree(tmp_path, files))] == [
        "app/iam/__main__.py"
    ]
    assert "note: The Pulumi" not in stackmend(tmp_path, "check", "app/iam").err
