"""GitHub and GitLab, as their API docs describe them."""

import pytest

from tests.bot.loopback import Reply, serving
from tests.bot.running import BRANCH, cured, grants, pr, program, stackmend

LISTS = ("/pulls", "/merge_requests")


def test_opened_kept_updated_and_closed(fake):
    pr(fake, "--draft", "--label", "infra", "--label", "needs review")
    [pull] = fake.pulls()
    assert (pull.branch, pull.target, pull.draft) == (BRANCH, "main", True)
    assert pull.labels == ["infra", "needs review"]

    pull.body = pull.body.replace("\n", "\r\n")  # As after an edit in the browser.
    fake.push({"README": "The patch doesn't touch this.\n"})
    fake.calls.clear()
    assert pr(fake, "--draft", "--label", "infra").stdout.startswith("Up to date")
    assert fake.writes() == []

    pull.draft, pull.title = False, pull.title.removeprefix("Draft: ")
    fake.push(program("data", grants("writer")))
    pr(fake, "--draft")
    assert not pull.draft and "`data/__main__.py`" in pull.body

    fake.push(program("app", cured("reader")) | program("data", cured("writer")))
    pr(fake)
    assert [p.state for p in fake.pulls()] == ["closed"] and fake.tip(BRANCH) is None
    assert '"withdrawn": true' in pull.body


def test_a_refusal_is_found_on_a_later_page_and_forks_are_passed_over(fake):
    pr(fake)
    fake.close(1)
    for _ in range(4):
        fake.close(fake.open(BRANCH).number)
    fake.open(BRANCH, from_fork=True)
    assert pr(fake).stdout.startswith("Not offered again")
    assert any(call.query.get("page") == "3" for call in fake.calls)


def test_a_merged_branch_is_used_again(fake):
    pr(fake)
    fake.push(program("data", grants("writer")), BRANCH)
    fake.merge(1)
    pr(fake)
    assert [pull.state for pull in fake.pulls()] == ["merged", "open"]


def test_a_run_cut_off_after_its_push_is_completed_by_the_next(fake):
    fake.interrupt("POST", LISTS, Reply(403, {"message": "Forbidden"}))
    refused = pr(fake, status=2).stderr
    assert "_TOKEN must" in refused
    assert "pull-requests: write" in refused or "CI_JOB_TOKEN" in refused
    pushed = fake.tip(BRANCH)
    assert pushed and fake.pulls() == []

    fake.interrupt("POST", LISTS, Reply(429, {"message": "Slow down"}, {"Retry-After": 0}), times=2)
    assert pr(fake).stdout.startswith("Opened")
    assert fake.tip(BRANCH) == pushed and fake.interruptions == []


@pytest.mark.parametrize("step", ["/git-receive-pack", LISTS])
def test_a_run_that_is_overtaken_joins_the_other(fake, step):
    mine, other = fake.checkout(), fake.checkout()
    earlier = {"GIT_COMMITTER_DATE": "2020-01-01T00:00:00Z"}  # Or both may make the same commit.
    fake.interrupt("POST", step, lambda: pr(fake, checkout=other, env=earlier, apart=True))
    assert pr(fake, checkout=mine).stdout.startswith("Up to date")
    assert len(fake.pulls()) == 1


def test_origin_alone_names_the_forge(fake):
    stackmend(fake.checkout().root, "pr", env={"STACKMEND_TOKEN": fake.token})
    assert len(fake.pulls()) == 1
    probes = [call for call in fake.calls if call.path.endswith(("/version", "/meta"))]
    assert probes and not any("authorization" in call.headers for call in probes)


def test_a_missing_token_is_named(fake):
    unset = {"GITHUB_TOKEN": "", "GITLAB_TOKEN": ""}
    assert "set STACKMEND_TOKEN or GIT" in pr(fake, env=unset, status=2).stderr


def test_a_token_that_is_not_accepted_is_named(github):
    refused = pr(github, env={"STACKMEND_TOKEN": "expired"}, status=2).stderr
    assert "did not accept the token. The token in STACKMEND_TOKEN must be valid" in refused


def test_gitlab_is_given_time_to_learn_of_the_branch(gitlab):
    gitlab.interrupt("POST", "/merge_requests", gitlab.unknown_branch)
    assert pr(gitlab).stdout.startswith("Opened") and gitlab.interruptions == []


def test_githubs_own_refusals_name_the_setting(github):
    denial = {"message": "GitHub Actions is not permitted to create or approve pull requests."}
    github.interrupt("POST", "/pulls", Reply(403, denial))
    assert "Settings > Actions > General" in pr(github, status=2).stderr
    denial = {"message": "You do not have permission to create labels on this repository."}
    github.interrupt("POST", "/labels", Reply(403, denial))
    assert "`issues: write`" in pr(github, "--label", "new", status=2).stderr


@pytest.mark.parametrize("step", ["/info/refs", "/pulls"])
def test_a_redirect_takes_the_token_nowhere(github, step):
    checkout = github.checkout()
    with serving(lambda call: Reply(404)) as elsewhere:
        github.interrupt("GET", step, Reply(307, headers={"Location": elsewhere.url + step}))
        assert "--api-url" in pr(github, checkout=checkout, status=2).stderr
    assert elsewhere.calls == []
