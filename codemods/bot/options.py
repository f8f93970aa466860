"""The options of `stackmend pr`."""

from typing import NamedTuple

from codemods.verify.options import VerifyOptions


class PrOptions(NamedTuple):
    forge: str | None = None
    api_url: str | None = None
    repo: str | None = None
    target: str | None = None
    branch: str | None = None
    labels: tuple[str, ...] = ()
    draft: bool = False
    old_findings_too: bool = False  # even off the default branch
    verify: VerifyOptions | None = None
