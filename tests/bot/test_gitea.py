"""The life of a pull request on a real Gitea, whose lists have pages of two."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.bot.gitea_server import OnGitea, running_gitea
from tests.bot.running import BRANCH, cured, grants, pr, program, stackmend

pytestmark = pytest.mark.engines


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_gitea(tmp_path_factory.mktemp("gitea")) as running:
        yield running


@pytest.fixture
def gitea(server, tmp_path):
    hosted = OnGitea(server, tmp_path)
    hosted.push(program("app", grants("reader")))
    return hosted


def states(hosted):
    return [pull.state for pull in hosted.pulls()]


def test_opened_kept_updated_closed_and_offered_again(gitea):
    gitea.call("POST", "/labels", name="known", color="#00ff00")
    opened = pr(gitea, "--draft", "--label", "known,brand new")
    assert opened.stdout == f"Opened {gitea.url}/{gitea.repo}/pulls/1\n"
    [pull] = gitea.pulls()
    assert (pull.branch, pull.target, pull.draft) == (BRANCH, "main", True)
    assert sorted(pull.labels) == ["brand new", "known"]
    first = gitea.tip(BRANCH)
    assert gitea.person.git("show", f"{first}:app/__main__.py") == cured("reader").strip()

    assert pr(gitea).stdout.startswith("Up to date")
    assert gitea.tip(BRANCH) == first

    gitea.push(program("data", grants("writer")))
    assert pr(gitea).stdout.startswith("Updated")
    [pull] = gitea.pulls()
    assert pull.draft and "`data/__main__.py`" in pull.body
    assert gitea.patched_files() == ["app/__main__.py", "data/__main__.py"]

    gitea.push(program("app", cured("reader")) | program("data", cured("writer")))
    assert pr(gitea).stdout.startswith("Closed")
    assert states(gitea) == ["closed"] and gitea.tip(BRANCH) is None

    gitea.push(program("app", grants("reader")) | program("data", grants("writer")))
    pr(gitea)
    assert states(gitea) == ["closed", "open"]


def test_a_closed_patch_is_not_offered_again_but_another_is(gitea):
    pr(gitea)
    gitea.close(1)
    gitea.delete(BRANCH)
    gitea.push({"README": "Hello\n"}, "other")
    for number in (2, 3):  # These push ours to the second page.
        gitea.open("other")
        gitea.close(number)
    gitea.push(program("app", "# Every line moves down.\n" + grants("reader")))
    assert pr(gitea).stdout.startswith("Not offered again")
    assert gitea.tip(BRANCH) is None

    gitea.push(program("data", grants("writer")))
    pr(gitea)
    assert states(gitea) == ["closed", "closed", "closed", "open"]


def test_a_persons_commit_is_safe_until_it_is_merged(gitea):
    pr(gitea)
    theirs = gitea.push({"NOTES": "Reviewed\n"}, BRANCH)
    gitea.push(program("data", grants("writer")))
    assert "a person has committed" in pr(gitea).stdout
    assert gitea.tip(BRANCH) == theirs

    gitea.merge(1)
    gitea.push({"NOTES": "After the merge\n"}, BRANCH)
    assert "a person has committed" in pr(gitea).stdout

    gitea.person.git("push", "-qf", "origin", f"{theirs}:refs/heads/{BRANCH}")
    pr(gitea)
    assert states(gitea) == ["merged", "open"]
    assert gitea.patched_files() == ["data/__main__.py"]


def test_two_runs_at_once_leave_one_pull_request(gitea):
    checkouts = [gitea.checkout(), gitea.checkout()]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda checkout: pr(gitea, checkout=checkout, apart=True), checkouts))
    assert states(gitea).count("open") == 1


def test_origin_alone_names_the_forge_and_names_stay_text(gitea):
    name = "@person #1 [a](http://example.com) <b>`x`</b> :smile: **bold** closes #1"
    gitea.push(program("@person *a* #1 `b`", grants(name)))
    stackmend(gitea.checkout().root, "pr", env={"STACKMEND_TOKEN": gitea.token})
    [pull] = gitea.pulls()
    page = {"Text": pull.body, "Mode": "comment", "Context": gitea.repo}
    html = gitea.server.client.post("/markdown", json=page).raise_for_status().text
    assert set(re.findall(r"<(\w+)", html)) <= {"p", "h2", "ul", "li", "code", "strong", "hr"}
    assert ":smile: **bold** closes #1" in html and "@person *a* #1 `b`/__main__.py" in html
    assert "stackmend:v1" not in html


def test_a_token_that_may_only_read_is_told_what_it_lacks(gitea):
    weak = gitea.server.new_token("bot", ["read:repository"])
    refused = pr(gitea, env={"STACKMEND_TOKEN": weak}, status=2).stderr
    assert "STACKMEND_TOKEN" in refused and "write:repository" in refused and weak not in refused
    assert gitea.pulls() == []
