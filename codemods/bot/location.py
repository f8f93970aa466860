"""Which forge and repository this checkout belongs to: by the options, CI, then `origin`."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx

from codemods.bot.client import new_client
from codemods.bot.forge import Forge
from codemods.bot.gitea import Gitea
from codemods.bot.github import GitHub
from codemods.bot.gitlab import GitLab
from codemods.bot.options import PrOptions
from codemods.bot.ssh import web_host
from codemods.errors import StackmendError

# Gitea comes before GitHub because its CI sets GitHub's variables too.
FORGES: tuple[type[Forge], ...] = (GitLab, Gitea, GitHub)
_BY_NAME = {forge.name: forge for forge in FORGES} | {"forgejo": Gitea}
_SCP_LIKE = re.compile(r"(?P<host>(?:[^@/]+@)?[^:/]{2,}):(?!//)(?P<path>.+)")
_REPO_PATH = re.compile(r"\.*[\w-][\w.+-]*(/\.*[\w-][\w.+-]*)+", re.ASCII)


class Location(NamedTuple):
    forge: type[Forge]
    api_url: str
    repo: str
    git_url: str


class _Origin(NamedTuple):
    """A remote on a server. Over HTTP, `site` has no credentials."""

    site: str
    path: str
    is_http: bool


def locate(
    options: PrOptions, origin_url: str, environ: Mapping[str, str], ssh_command: str = ""
) -> Location:
    origin = _parse_origin(origin_url)
    # Only where neither the options nor CI give an address.
    origin_site = cache(lambda: _web_site(origin, ssh_command, environ) if origin else "")
    named_api = _checked(options.api_url) if options.api_url else ""
    in_ci = next(((f, address) for f in FORGES if (address := f.in_ci(environ))), None)
    by_path = next((forge for forge in FORGES if named_api.endswith(forge.api_path)), None)
    forge = _named(options.forge) or by_path or (in_ci[0] if in_ci else None)
    forge = forge or _recognise(named_api or origin_site())
    # Another forge's CI says nothing about this one.
    ci_api, ci_repo = in_ci[1] if in_ci and in_ci[0] is forge else ("", "")

    api_url = named_api or ci_api or (forge.api_url(origin_site()) if origin else "")
    if not api_url:
        raise StackmendError("can't tell the forge's address from CI or `origin`; pass --api-url")
    api_url = _checked(api_url)
    site = forge.web_url(api_url)
    repo = options.repo or ci_repo or (_below(site, origin.path) if origin else "")
    if not _REPO_PATH.fullmatch(repo):
        raise StackmendError(f"can't tell the repository from {repo!r}; pass --repo OWNER/NAME")

    git_url = f"{site}/{repo}.git"
    if origin is None and origin_url:
        git_url = origin_url  # A folder: pushing to it takes no token.
    elif origin and origin.is_http and _below(site, origin.path) == repo:
        # The same host may serve git on another port than its API.
        ours, theirs = urlsplit(origin.site), urlsplit(site)
        if (ours.scheme, ours.hostname) == (theirs.scheme, theirs.hostname):
            git_url = f"{origin.site}/{origin.path}.git"
    return Location(forge, api_url, repo, git_url)


def _named(name: str | None) -> type[Forge] | None:
    if name and name not in _BY_NAME:
        raise StackmendError(f"--forge is one of {', '.join(sorted(_BY_NAME))}, not {name!r}")
    return _BY_NAME[name] if name else None


def _recognise(site: str) -> type[Forge]:
    """By the host's name, or else by asking it, without the token."""
    host = urlsplit(site).hostname or ""
    for forge in FORGES:
        if any(word in host for word in forge.host_words):
            return forge
    with suppress(httpx.HTTPError), new_client({}) as client:
        for forge in FORGES if host else ():
            probe = client.get(forge.api_url(site) + forge.probe_path)
            if any(sign in probe.headers or sign in probe.text for sign in forge.probe_signs):
                return forge
    subject = f"which forge {host} runs" if host else "the forge from CI or `origin`"
    raise StackmendError(f"can't tell {subject}; pass --forge and --api-url")


def _parse_origin(url: str) -> _Origin | None:
    if scp := _SCP_LIKE.fullmatch(url):
        url = f"ssh://{scp['host']}/{scp['path']}"
    parts = urlsplit(url)
    if not parts.hostname or parts.scheme == "file":
        return None
    is_http = parts.scheme in ("http", "https")
    server = parts.netloc.rpartition("@")[2]
    site = f"{parts.scheme}://{server}" if is_http else f"ssh://{parts.netloc}"
    return _Origin(site, parts.path.strip("/").removesuffix(".git"), is_http)


def _web_site(origin: _Origin, ssh_command: str, environ: Mapping[str, str]) -> str:
    if origin.is_http:
        return origin.site
    name = urlsplit(origin.site).hostname or ""
    if host := web_host(origin.site, name, ssh_command, environ):
        return f"https://{host}"
    raise StackmendError(
        f"can't tell the forge's address from the SSH host {name}, and the token goes to no"
        " guess; pass --api-url"
    )


def _below(site: str, path: str) -> str:
    """A forge may be served from a folder of its host, which is no part of a repository's name."""
    return path.removeprefix(f"{urlsplit(site).path}/".lstrip("/"))


def _checked(api_url: str) -> str:
    with suppress(httpx.InvalidURL):
        url = httpx.URL(api_url)
        if url.scheme in ("http", "https") and url.host and not (url.userinfo or url.query):
            return api_url.rstrip("/")
    # The address is not repeated, as it may hold a password.
    raise StackmendError("--api-url must be an http(s) address, without credentials or a query")
