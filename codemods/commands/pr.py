from codemods.bot.options import PrOptions
from codemods.commands import terminal
from codemods.commands.options import RunFlags, VerifyFlags, option, switch
from codemods.engine.config import words
from codemods.engine.outcome import counted
from codemods.report import summary


def pr(
    flags: RunFlags,
    dry_run: bool = switch("--dry-run", "Print the title, description and patch. Needs no token."),
    target: str | None = option("BRANCH", "The branch to fix; by default, the one being built."),
    branch: str | None = option("NAME", "The branch for the patch; by default, stackmend/TARGET."),
    label: list[str] | None = option("NAMES", "Labels to add, comma-separated or repeated."),
    draft: bool = switch("--draft", "Open it as a draft."),
    forge: str | None = option("NAME", "github, gitlab, gitea or forgejo."),
    api_url: str | None = option("URL", "Such as https://git.example.com/api/v4."),
    repo: str | None = option("OWNER/NAME", "The repository on the forge."),
    verify: bool = switch(
        "--verify", "Run verify first, which runs your code; open nothing if it fails."
    ),
    *,
    verify_flags: VerifyFlags,
) -> None:
    """Open or update one pull request with the patch.

    The forge and repository come from CI's variables or the origin remote.
    The token comes from STACKMEND_TOKEN, or GITHUB_TOKEN, GITLAB_TOKEN or GITEA_TOKEN.
    """
    from codemods.bot import flow

    settings = flags.settings()
    options = PrOptions(
        forge=forge,
        api_url=api_url,
        repo=repo,
        target=target,
        branch=branch,
        labels=words(label or ()),
        draft=draft,
        old_findings_too=flags.new_only is False,
        verify=verify_flags.options(settings)._replace(original=settings.root) if verify else None,
    )
    result = terminal.with_progress(flow.rehearse if dry_run else flow.submit, settings, options)
    if result.outcome and not result.patch:  # a description leads with them itself
        terminal.show_lines(summary.errors_left(result.outcome))
    terminal.show_lines(result.lines)
    terminal.show_patch(result.patch)
    if outcome := result.outcome:
        fixed, left = counted(len(outcome.fixed), "finding"), len(outcome.findings)
        tally = f"This run can fix {fixed}, and leaves {left} for a person."
        terminal.finish(outcome, tally, status=int(result.failed))
