"""GitHub and GitHub Enterprise."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

import httpx

from codemods.bot.forge import Forge, PullRequest


class GitHubStyle(Forge):
    """What Gitea's API has in common with GitHub's."""

    def create(self, branch: str, target: str, title: str, body: str, draft: bool) -> PullRequest:
        fields = {"head": branch, "base": target, "title": self.titled(title, draft), "body": body}
        flag = {} if self.draft_prefixes else {"draft": draft}
        return _read(self._call("POST", "pulls", **fields, **flag))

    def edit(self, pull: PullRequest, title: str, body: str, close: bool = False) -> None:
        change = {"state": "closed"} if close else {"title": title}
        self._call("PATCH", f"pulls/{pull.number}", **change, body=body)

    def _pulls(self, key: str, branch: str, is_open: bool, **query: str) -> Iterator[PullRequest]:
        """`key` is where a pull request's head names its branch."""
        query["state"] = "open" if is_open else "closed"
        for item in self.api.each(f"/repos/{self.repo}/pulls", query):
            if item["head"][key] == branch and not _is_from_fork(item):
                yield _read(item)

    def _call(self, method: str, path: str, **fields: Any) -> Any:
        return self.api.call(method, f"/repos/{self.repo}/{path}", fields)


class GitHub(GitHubStyle):
    name = "github"
    api_path = "/api/v3"
    host_words = ("github", ".ghe.com")
    probe_path = "/meta"
    probe_signs = ("x-github-request-id",)
    token_variables = ("GITHUB_TOKEN", "GH_TOKEN")
    headers: ClassVar = {"Accept": "application/vnd.github+json"}
    permissions = (
        "`contents: write` and `pull-requests: write` (in a workflow, under `permissions:`)"
    )
    duplicate = (422, "already exists")
    remedies: ClassVar = {
        "not permitted to create": 'Turn on "Allow GitHub Actions to create and approve pull'
        ' requests" under Settings > Actions > General, or put another token in STACKMEND_TOKEN.',
        "permission to create labels": "Create the label yourself, or give the token"
        " `issues: write`.",
        "Draft pull requests are not supported": "Leave out --draft.",
    }

    @staticmethod
    def in_ci(environ: Mapping[str, str]) -> tuple[str, str] | None:
        if not any(environ.get(f"GITHUB_{name}") for name in ("ACTIONS", "API_URL", "SERVER_URL")):
            return None
        server = environ.get("GITHUB_SERVER_URL", "")
        api_url = environ.get("GITHUB_API_URL") or (server and GitHub.api_url(server))
        return api_url, environ.get("GITHUB_REPOSITORY", "")

    @classmethod
    def api_url(cls, web_url: str) -> str:
        host = httpx.URL(web_url).host.removeprefix("www.")
        return f"https://api.{host}" if _is_cloud(host) else super().api_url(web_url)

    @classmethod
    def web_url(cls, api_url: str) -> str:
        host = httpx.URL(api_url).host.removeprefix("api.")
        return f"https://{host}" if _is_cloud(host) else super().web_url(api_url)

    def pulls(self, branch: str, *, is_open: bool) -> Iterator[PullRequest]:
        owner = self.repo.partition("/")[0]
        return self._pulls("ref", branch, is_open, head=f"{owner}:{branch}", per_page="100")

    def add_labels(self, pull: PullRequest, labels: Sequence[str]) -> None:
        self._call("POST", f"issues/{pull.number}/labels", labels=labels)


def _is_cloud(host: str) -> bool:
    """GitHub's own hosts have their API on a subdomain; Enterprise Server has it on a path."""
    return host == "github.com" or host.endswith(".ghe.com")


def _is_from_fork(item: Any) -> bool:
    # A deleted fork is null.
    head, base = (item[end].get("repo") or {} for end in ("head", "base"))
    return bool(base) and head.get("full_name") != base["full_name"]


def _read(item: Any) -> PullRequest:
    return PullRequest(
        number=item["number"],
        url=item["html_url"],
        state="merged" if item.get("merged_at") else item["state"],
        target=item["base"]["ref"],
        title=item["title"],
        body=item["body"] or "",
        labels=frozenset(label["name"] for label in item.get("labels") or ()),
        head=item["head"].get("sha", ""),
    )
