"""Addresses as plain values. Nothing here connects."""

import shutil

import httpx
import pytest

from codemods.bot.build import Build
from codemods.bot.gitea import Gitea
from codemods.bot.github import GitHub
from codemods.bot.location import locate
from codemods.bot.options import PrOptions
from codemods.bot.tokens import choose_login
from codemods.errors import StackmendError
from tests.support.git import Repo

ACTIONS = {
    "GITHUB_ACTIONS": "true",
    "GITHUB_API_URL": "https://api.github.com",
    "GITHUB_REPOSITORY": "acme/infra",
}


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    monkeypatch.setattr(httpx.Client, "send", lambda *_, **__: pytest.fail("it connected"))


def located(origin="", environ=None, **options):
    found = locate(PrOptions(**options), origin, environ or {})
    return f"{found.forge.name} {found.api_url} {found.repo} {found.git_url}"


@pytest.mark.parametrize(
    "origin",
    [
        "https://github.com/a/b",
        "https://user:password@github.com/a/b.git/",
        "git@github.com:a/b.git",
        "ssh://git@ssh.github.com:443/a/b.git",
    ],
)
def test_the_forms_of_origin(origin):
    assert located(origin) == "github https://api.github.com a/b https://github.com/a/b.git"


@pytest.mark.parametrize(
    ("host", "forge", "api_url"),
    [
        ("github.acme.test", "github", "https://github.acme.test/api/v3"),
        ("acme.ghe.com", "github", "https://api.acme.ghe.com"),
        ("gitlab.com", "gitlab", "https://gitlab.com/api/v4"),
        ("codeberg.org", "gitea", "https://codeberg.org/api/v1"),
    ],
)
def test_a_host_that_names_its_forge(host, forge, api_url):
    assert located(f"git@{host}:a/b.git") == f"{forge} {api_url} a/b https://{host}/a/b.git"


ALIASES = """\
Host github-work Work github.com-acme
  HostName github.com
Host github.com-443
  HostName ssh.github.com
  Port 443
Host github-lookalike
  HostName altssh.gitlab.com
Host github.com
  HostName 127.0.0.1
Host office
  HostName gitlab.acme.test
Host gitlab.tunnel.test
  HostName localhost
"""


@pytest.fixture
def ssh(tmp_path):
    if not shutil.which("ssh"):
        pytest.skip("ssh is not installed")
    (tmp_path / "config").write_text(ALIASES)
    return {"GIT_SSH_COMMAND": f"ssh -F '{tmp_path}/config'"}


@pytest.mark.parametrize(
    ("origin", "api_url"),
    [
        ("git@github-work:a/b.git", "https://api.github.com"),
        ("git@github.com:a/b.git", "https://api.github.com"),
        ("git@gitlab.company.com:a/b.git", "https://gitlab.company.com/api/v4"),
        ("git@gitlab.internal:a/b.git", "https://gitlab.internal/api/v4"),
        ("Work:a/b", "https://api.github.com"),
        ("ssh://git@github.com-acme/a/b.git", "https://api.github.com"),
        ("git@github.com-443:a/b.git", "https://api.github.com"),
        ("git@github-lookalike:a/b.git", "https://gitlab.com/api/v4"),
        ("ssh://git@altssh.gitlab.com:443/a/b.git", "https://gitlab.com/api/v4"),
        ("git+ssh://git@office:2222/a/b.git", "https://gitlab.acme.test/api/v4"),
    ],
)
def test_ssh_says_what_an_alias_stands_for(ssh, origin, api_url):
    assert located(origin, ssh).split()[1:3] == [api_url, "a/b"]


def test_the_repositorys_own_ssh_command(ssh, tmp_path):
    repo = Repo.create(tmp_path / "repo", {})
    repo.git("remote", "add", "origin", "git@github-work:a/b.git")
    repo.git("config", "core.sshCommand", ssh["GIT_SSH_COMMAND"])
    assert Build(repo.root, PrOptions()).location().git_url == "https://github.com/a/b.git"


@pytest.mark.parametrize("forge", [None, "github"])
@pytest.mark.parametrize(
    "host",
    [
        *("github-home", "github.com-home", "github.com.home", "home.github.com", "github.work"),
        *("gitlab.com_home", "ssh.gitlab.acme.test", "gitlab.tunnel.test"),
    ],
)
def test_no_address_is_guessed(ssh, host, forge):
    with pytest.raises(StackmendError, match=r"SSH host .* pass --api-url"):
        located(f"git@{host}:a/b.git", ssh, forge=forge)
    named = located(f"git@{host}:a/b.git", ssh, api_url="https://git.test/api/v1")
    assert named == "gitea https://git.test/api/v1 a/b https://git.test/a/b.git"


def test_without_ssh_an_alias_is_no_address():
    absent = {"GIT_SSH": "absent-ssh"}
    assert located("git@ssh.github.com:a/b", absent).split()[1] == "https://api.github.com"
    with pytest.raises(StackmendError, match="--api-url"):
        located("git@github-work:a/b", absent)


def test_ci_outranks_origin_and_the_token_follows_the_api():
    assert located("https://mirror.test/acme/infra.git", ACTIONS) == (
        "github https://api.github.com acme/infra https://github.com/acme/infra.git"
    )


def test_options_outrank_ci():
    assert located("", ACTIONS, api_url="https://git.test/api/v4/", repo="a/b/c") == (
        "gitlab https://git.test/api/v4 a/b/c https://git.test/a/b/c.git"
    )


def test_another_forges_ci_gives_no_address():
    assert located("git@git.test:a/b", ACTIONS, forge="forgejo") == (
        "gitea https://git.test/api/v1 a/b https://git.test/a/b.git"
    )


def test_a_forge_in_a_folder_of_its_host():
    assert located("https://acme.test/git/a/b.git", api_url="https://acme.test/git/api/v1") == (
        "gitea https://acme.test/git/api/v1 a/b https://acme.test/git/a/b.git"
    )


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({}, "--forge"),
        ({"forge": "svn"}, "--forge"),
        ({"forge": "github"}, "--api-url"),
        ({"api_url": "https://me:password@git.test/api/v1"}, "--api-url"),
        ({"api_url": "https://git.test/api/v1"}, "--repo"),
        ({"api_url": "https://git.test/api/v1", "repo": "a/../b"}, "--repo"),
    ],
)
def test_what_is_missing_is_named(options, named):
    with pytest.raises(StackmendError, match=named) as raised:
        located(**options)
    assert "password" not in str(raised.value)


def test_a_token_goes_to_its_own_forge_only():
    tokens = {"GITHUB_TOKEN": "job"}
    assert choose_login(GitHub, "a/b", tokens | {"STACKMEND_TOKEN": "own"}, {}).token == "own"
    assert choose_login(Gitea, "a/b", tokens, {"GITEA_ACTIONS": "true"}).token == "job"
    with pytest.raises(StackmendError, match="GITEA_TOKEN"):
        choose_login(Gitea, "a/b", tokens, ACTIONS)
