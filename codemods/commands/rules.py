from codemods.commands import terminal
from codemods.engine.registry import all_rules


def rules() -> None:
    """List the rules."""
    from codemods.report.rule_pages import text_table

    terminal.show(text_table(all_rules()))
    terminal.tell("`stackmend explain RULE` shows a rule's page.")
