"""What the bot needs of a forge. Each forge is a subclass, in a file of its own."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, Literal, NamedTuple

from codemods.bot.client import Api

State = Literal["open", "closed", "merged"]


class PullRequest(NamedTuple):
    number: int
    url: str
    state: State
    target: str
    title: str
    body: str
    labels: frozenset[str]
    head: str


class Forge(ABC):
    name: ClassVar[str]
    api_path: ClassVar[str]
    host_words: ClassVar[tuple[str, ...]]  # a host with one of these in its name runs this forge
    probe_path: ClassVar[str]  # of the API; its answer to a stranger shows which forge it is
    probe_signs: ClassVar[tuple[str, ...]]  # that answer has one of these, as a header or as text
    token_variables: ClassVar[tuple[str, ...]]
    token_scheme: ClassVar[str] = "Bearer"
    headers: ClassVar[Mapping[str, str]] = {}
    git_user: ClassVar[str] = "x-access-token"
    permissions: ClassVar[str]  # what the token needs, in the words of the forge's settings
    draft_prefixes: ClassVar[tuple[str, ...]] = ()  # where the title is what marks a draft
    duplicate: ClassVar = (409, "")  # the status and words that refuse a second pull request
    remedies: ClassVar[Mapping[str, str]] = {}  # the setting to change, by the words of a refusal

    def __init__(self, api_url: str, repo: str, token: str) -> None:
        self.repo = repo  # its path, such as `owner/name`
        headers = {**self.headers, "Authorization": f"{self.token_scheme} {token}"}
        self.api = Api(api_url, token, headers)

    @staticmethod
    @abstractmethod
    def in_ci(environ: Mapping[str, str]) -> tuple[str, str] | None:
        """The API's address and the repository, if we run in this forge's CI. Either may be ""."""

    @classmethod
    def api_url(cls, web_url: str) -> str:
        return web_url + cls.api_path

    @classmethod
    def web_url(cls, api_url: str) -> str:
        return api_url.removesuffix(cls.api_path)

    @abstractmethod
    def pulls(self, branch: str, *, is_open: bool) -> Iterator[PullRequest]:
        """The open pull requests from `branch`, or all the others. Never a fork's."""

    @abstractmethod
    def create(self, branch: str, target: str, title: str, body: str, draft: bool) -> PullRequest:
        """Raises an `ApiError` that matches `duplicate` if one is open already."""

    @abstractmethod
    def edit(self, pull: PullRequest, title: str, body: str, close: bool = False) -> None: ...

    @abstractmethod
    def add_labels(self, pull: PullRequest, labels: Sequence[str]) -> None: ...

    def merged_commit(self, pull: PullRequest) -> str:
        """The tip that its branch had when it was merged."""
        return pull.head

    def titled(self, title: str, draft: bool) -> str:
        return f"{self.draft_prefixes[0]} {title}" if draft and self.draft_prefixes else title

    def retitled(self, pull: PullRequest, title: str) -> str:
        """`title`, such that a draft stays a draft and one marked ready stays ready."""
        marks = tuple(prefix.lower() for prefix in self.draft_prefixes)
        return self.titled(title, pull.title.lower().startswith(marks))
