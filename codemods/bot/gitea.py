"""Gitea and Forgejo, whose API follows GitHub's."""

from collections.abc import Iterator, Mapping, Sequence

from codemods.bot.forge import PullRequest
from codemods.bot.github import GitHubStyle

_LABEL_COLOUR = "#ededed"


class Gitea(GitHubStyle):
    name = "gitea"
    api_path = "/api/v1"
    host_words = ("gitea", "forgejo", "codeberg.org")
    probe_path = "/version"
    # The second is the answer of a server that shows nothing to strangers.
    probe_signs = ('{"version":', '{"message":"Only signed in user')
    token_variables = ("GITEA_TOKEN", "FORGEJO_TOKEN")
    token_scheme = "token"
    permissions = (
        "write access to the repository, the scope `write:repository`,"
        " and for --label `write:issue`"
    )
    draft_prefixes = ("WIP:", "[WIP]")

    @staticmethod
    def in_ci(environ: Mapping[str, str]) -> tuple[str, str] | None:
        def setting(name: str) -> str:
            return environ.get(f"FORGEJO_{name}") or environ.get(f"GITHUB_{name}", "")

        api_url, server = setting("API_URL").rstrip("/"), setting("SERVER_URL").rstrip("/")
        declared = environ.get("GITEA_ACTIONS") or environ.get("FORGEJO_ACTIONS")
        if not declared and not api_url.endswith(Gitea.api_path):
            return None
        return api_url or (server and Gitea.api_url(server)), setting("REPOSITORY")

    def pulls(self, branch: str, *, is_open: bool) -> Iterator[PullRequest]:
        # Once the branch is deleted, only the label still has its name.
        return self._pulls("label", branch, is_open, limit="50")

    def add_labels(self, pull: PullRequest, labels: Sequence[str]) -> None:
        """The other forges create a label that doesn't exist. This one passes over it."""
        path = f"issues/{pull.number}/labels"
        attached = {label["name"] for label in self._call("POST", path, labels=labels)}
        if unknown := [name for name in labels if name not in attached]:
            made = [self._call("POST", "labels", name=n, color=_LABEL_COLOUR) for n in unknown]
            self._call("POST", path, labels=[label["id"] for label in made])

    def merged_commit(self, pull: PullRequest) -> str:
        """`pull.head` goes on following the branch after the merge."""
        refs = self.api.call("GET", f"/repos/{self.repo}/git/refs/pull/{pull.number}/head")
        return str((refs[0] if isinstance(refs, list) else refs)["object"]["sha"])
