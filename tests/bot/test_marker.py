"""Forges keep these values. A change here needs a new version of the marker."""

from codemods.bot.commits import make_commit, own_commit
from codemods.bot.marker import Marker, read_marker
from codemods.bot.offer import scope_digest
from codemods.engine.patch import FileChange
from codemods.engine.settings import Settings
from tests.support.git import Repo


def test_the_marker_of_version_1():
    body = 'Text\n\n<!-- stackmend:v1 {"patch": "p", "scope": "s", "withdrawn": true} -->'
    assert Marker("p", "s", withdrawn=True).written_into("Text") == body
    assert read_marker(body.replace("{", '{"later": 1, ') + "\r\nMore") == Marker(
        "p", "s", "", True
    )


def test_text_in_a_line_is_no_marker():
    assert read_marker('- `<!-- stackmend:v1 {"patch": "p", "scope": "s"} -->`') is None


def test_the_digests_of_version_1(tmp_path):
    repo = Repo.create(tmp_path, {"main.tf": "a\nb\n"})
    change = FileChange("main.tf", b"a\nb\n", b"a\nc\n")
    commit = make_commit(repo.root, repo.git("rev-parse", "HEAD"), [change], "Subject")
    assert commit.digest == "7ea3e818bc22d255b3b3"
    assert own_commit(repo.root, commit.id) == commit
    settings = Settings(repo.root, paths=("b", "a"), select=("tf",), unsafe_fixes=True)
    assert scope_digest(settings) == "9dc5872a1d391715926a"
