from codemods.commands import terminal
from codemods.commands.options import WHOLE_CHANGE, RunFlags, option


def check(
    flags: RunFlags,
    output_format: str | None = option("FORMAT", "text, json, sarif, github or gitlab."),
    fail_on: str | None = option("SEVERITY", "error, or warning, the default: what gives exit 1."),
    whole_change: bool = WHOLE_CHANGE,
) -> None:
    """List the findings. Exits 1 if there are any."""
    terminal.list_findings(
        flags.settings(output_format=output_format, fail_on=fail_on, whole_change=whole_change)
    )
