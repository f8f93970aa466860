"""Addresses as plain values. Nothing here connects."""

import httpx
import pytest

from codemods.bot.gitea import Gitea
from codemods.bot.github import GitHub
from codemods.bot.location import locate
from codemods.bot.options import PrOptions
from codemods.bot.tokens import choose_login
from codemods.errors import StackmendError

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
