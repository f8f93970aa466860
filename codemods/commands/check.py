from codemods.commands import terminal
from codemods.commands.options import RunFlags, option


def check(
    flags: RunFlags,
    output_format: str | None = option("FORMAT", "text, json, sarif, github or gitlab."),
) -> None:
    """List the findings. Exits 1 if there are any."""
    terminal.list_findings(flags.settings(output_format=output_format))
