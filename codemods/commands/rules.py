from codemods.commands import terminal
from codemods.engine.registry import all_rules
from codemods.report.text import rule_table


def rules() -> None:
    """List the rules."""
    terminal.show(rule_table(all_rules()))
    terminal.tell("`stackmend explain RULE` shows a rule's page.")
