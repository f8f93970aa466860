"""A repository on some forge, as the person who maintains it and as its CI see it."""

from dataclasses import dataclass, field
from itertools import count

from tests.support.git import Repo


@dataclass
class Pull:
    number: int
    state: str
    branch: str
    target: str
    title: str
    body: str
    labels: list = field(default_factory=list)
    draft: bool = False
    from_fork: bool = False
    head: str = ""


class Hosted:
    """A subclass adds `ci_variables`, `pulls`, `open`, `close` and `merge`."""

    def __init__(self, folder, url, repo, token, person_token):
        self.folder = folder
        self.url = url
        self.repo = repo
        self.token = token
        self.git_url = f"{url}/{repo}.git"
        self._person_url = self.git_url.replace("://", f"://person:{person_token}@")
        self._checkouts = count()
        self.person = Repo.create(folder / "person")
        self.person.git("remote", "add", "origin", self._person_url)

    def tip(self, branch):
        self.person.git("fetch", "-q", "--prune")
        ref = f"refs/remotes/origin/{branch}"
        return self.person.git("for-each-ref", "--format=%(objectname)", ref) or None

    def push(self, files, branch="main", start="main"):
        """Commits `files` to `branch`, which is made from `start` if it is new."""
        if parent := self.tip(branch) or self.tip(start):
            self.person.git("checkout", "-q", "--detach", parent)
        commit = self.person.commit(files)
        self.person.git("push", "-q", "origin", f"HEAD:refs/heads/{branch}")
        return commit

    def delete(self, branch):
        self.person.git("push", "-q", "origin", f":refs/heads/{branch}")

    def patched_files(self, branch="stackmend/main"):
        return self.person.git("show", "--name-only", "--format=", self.tip(branch)).split("\n")

    def checkout(self, branch="main"):
        """As CI makes it: one commit, detached, with no branches and no credentials left."""
        clone = Repo.create(self.folder / f"checkout-{next(self._checkouts)}", branch="unborn")
        clone.git("fetch", "-q", "--depth=1", self._person_url, branch)
        clone.git("checkout", "-q", "--detach", "FETCH_HEAD")
        clone.git("remote", "add", "origin", self.git_url)
        return clone

    def building(self, branch):
        """CI's variables for a scheduled run."""
        return {"GITHUB_REF": f"refs/heads/{branch}", **self.ci_variables()}
