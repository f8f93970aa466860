"""What a rule says for all languages, in the words of its findings' own."""

from collections.abc import Iterable, Sequence

from codemods.engine.findings import Finding
from codemods.engine.registry import Rule
from codemods.pulumi.dialect import Dialect
from codemods.python.dialect import DIALECT as PYTHON
from codemods.typescript.dialect import DIALECT as TYPESCRIPT


def cure_for(rule: Rule, findings: Sequence[Finding]) -> str:
    return _dialect_of(findings).worded(rule.cure)


def page_for(rule: Rule, findings: Sequence[Finding]) -> str:
    """The whole page has its examples in HCL or Python, so others get its start."""
    if _dialect_of(findings) is PYTHON:
        return rule.page
    more = f"`stackmend explain {rule.id}` says more."
    parts = f"# {rule.id}", f"{rule.summary}.", why(rule), f"The cure: {cure_for(rule, findings)}."
    return "\n\n".join([*parts, more]) + "\n"


def why(rule: Rule) -> str:
    """The first paragraph of the rule's own account. Forges keep its line breaks, so they go."""
    paragraph = rule.page.partition("\n## Why\n")[2].strip().partition("\n\n")[0]
    return " ".join(paragraph.split())


def comments_for(findings: Iterable[Finding], directive: str) -> list[str]:
    """The directive as a comment, in each way that their code needs."""
    dialects = [_dialect_of([each]) for each in findings] or [PYTHON]
    return sorted({each.directive(directive) for each in dialects})


def _dialect_of(findings: Sequence[Finding]) -> Dialect:
    """Python's leaves all words as they are, and has the comments of HCL."""
    paths = [path for each in findings for path in (each.path, *each.concerns)]
    is_python, is_typescript = (
        any(path.endswith(each.endings) for path in paths) for each in (PYTHON, TYPESCRIPT)
    )
    return TYPESCRIPT if is_typescript and not is_python else PYTHON
