from typing import Annotated

import typer

from codemods.bot.request import Request
from codemods.commands import terminal
from codemods.commands.options import RunFlags, VerifyFlags
from codemods.engine.config import words
from codemods.engine.outcome import counted


def pr(
    flags: RunFlags,
    dry_run: Annotated[
        bool,
        typer.Option("--dry-run", help="Print the title, description and patch. Needs no token."),
    ] = False,
    target: Annotated[
        str | None,
        typer.Option(metavar="BRANCH", help="The branch to fix; by default, the one being built."),
    ] = None,
    branch: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The branch for the patch; by default, stackmend/TARGET."
        ),
    ] = None,
    label: Annotated[
        list[str] | None,
        typer.Option(metavar="NAMES", help="Labels to add, comma-separated or repeated."),
    ] = None,
    draft: Annotated[bool, typer.Option("--draft", help="Open it as a draft.")] = False,
    forge: Annotated[
        str | None, typer.Option(metavar="NAME", help="github, gitlab, gitea or forgejo.")
    ] = None,
    api_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Such as https://git.example.com/api/v4.")
    ] = None,
    repo: Annotated[
        str | None, typer.Option(metavar="OWNER/NAME", help="The repository on the forge.")
    ] = None,
    verify: Annotated[
        bool,
        typer.Option(
            "--verify", help="Run verify first, which runs your code; open nothing if it fails."
        ),
    ] = False,
    *,
    verify_flags: VerifyFlags,
) -> None:
    """Open or update one pull request with the patch.

    The forge and repository come from CI's variables or the origin remote.
    The token comes from STACKMEND_TOKEN, or GITHUB_TOKEN, GITLAB_TOKEN or GITEA_TOKEN.
    """
    from codemods.bot import flow

    settings = flags.settings()
    request = Request(
        forge=forge,
        api_url=api_url,
        repo=repo,
        target=target,
        branch=branch,
        labels=words(label or ()),
        draft=draft,
        old_findings_too=flags.new_only is False,
        verify=verify_flags.options() if verify else None,
    )
    with terminal.progress() as progress:
        result = (flow.rehearse if dry_run else flow.submit)(settings, request, progress)
    terminal.show(result.output)
    if outcome := result.outcome:
        fixed, left = counted(len(outcome.fixed), "finding"), len(outcome.findings)
        tally = f"This run can fix {fixed}, and leaves {left} for a person."
        terminal.finish(outcome, tally, failed=result.failed)
