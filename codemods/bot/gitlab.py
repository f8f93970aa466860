"""GitLab, where a pull request is a merge request."""

import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import quote

from codemods.bot.client import ApiError
from codemods.bot.forge import Forge, PullRequest, State

# A locked merge request is being merged.
_STATES: dict[str, State] = {"opened": "open", "locked": "open", "merged": "merged"}
# GitLab learns of a pushed branch through a queue.
_PAUSES = (1, 2, 4, 8, 16, 30)


class GitLab(Forge):
    name = "gitlab"
    api_path = "/api/v4"
    host_words = ("gitlab",)
    probe_path = "/version"
    probe_signs = ("x-gitlab-meta", '"401 Unauthorized"')
    token_variables = ("GITLAB_TOKEN",)
    git_user = "oauth2"
    permissions = (
        "the Developer role and the scopes `api` and `write_repository`"
        " (CI_JOB_TOKEN can't open a merge request: use a project access token)"
    )
    draft_prefixes = ("Draft:", "[Draft]", "(Draft)")

    @staticmethod
    def in_ci(environ: Mapping[str, str]) -> tuple[str, str] | None:
        if not (environ.get("GITLAB_CI") or environ.get("CI_API_V4_URL")):
            return None
        return environ.get("CI_API_V4_URL", ""), environ.get("CI_PROJECT_PATH", "")

    def pulls(self, branch: str, *, is_open: bool) -> Iterator[PullRequest]:
        query = {"source_branch": branch, "state": "all", "per_page": "100"}
        for item in self.api.each(self._requests, query):
            pull = _read(item)
            from_fork = item.get("source_project_id") != item.get("target_project_id")
            if (pull.state == "open") == is_open and not from_fork:
                yield pull

    def create(self, branch: str, target: str, title: str, body: str, draft: bool) -> PullRequest:
        fields = {
            "source_branch": branch,
            "target_branch": target,
            "title": self.titled(title, draft),
            "description": body,
            "remove_source_branch": True,
        }
        pauses = iter(_PAUSES)
        while True:
            try:
                return _read(self.api.call("POST", self._requests, fields))
            except ApiError as error:
                pause = next(pauses, None)
                if pause is None or "source_branch does not exist" not in error.detail:
                    raise
                time.sleep(pause)

    def edit(self, pull: PullRequest, title: str, body: str, close: bool = False) -> None:
        change = {"state_event": "close"} if close else {"title": title}
        self.api.call("PUT", f"{self._requests}/{pull.number}", {**change, "description": body})

    def add_labels(self, pull: PullRequest, labels: Sequence[str]) -> None:
        self.api.call("PUT", f"{self._requests}/{pull.number}", {"add_labels": ",".join(labels)})

    @property
    def _requests(self) -> str:
        return f"/projects/{quote(self.repo, safe='')}/merge_requests"


def _read(item: Any) -> PullRequest:
    return PullRequest(
        number=item["iid"],
        url=item["web_url"],
        state=_STATES.get(item["state"], "closed"),
        target=item["target_branch"],
        title=item["title"],
        body=item["description"] or "",
        labels=frozenset(item.get("labels") or ()),
        head=item.get("sha") or "",
    )
