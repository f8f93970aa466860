"""The smallest change to the text of one constraint that makes it require the floor."""

from codemods.engine.versions import Versions, segments
from codemods.terraform.opensearch.policies import FLOOR
from codemods.terraform.versions import Constraint, admitted

_MAJOR, _MINOR, _ = segments(FLOOR)


def raised(constraint: Constraint) -> str | None:
    """None if that would leave its major version, or admit nothing."""

    def versions(*clauses: str) -> Versions:
        return admitted("aws", constraint._replace(text=",".join(clauses)))

    clauses = constraint.text.split(",")
    if not versions(*clauses).admits(str(_MAJOR), str(_MAJOR + 1)):
        return None
    clauses = [clause if versions(clause).admits(FLOOR) else _moved(clause) for clause in clauses]
    if not versions(*clauses).within(FLOOR):
        floors = [at for at, clause in enumerate(clauses) if _operator(clause) in (">=", ">", "~>")]
        if floors:
            highest = max(floors, key=lambda at: segments(_number(clauses[at])))
            clauses[highest] = _moved(clauses[highest])
        else:
            clauses = [f">= {FLOOR}", f" {clauses[0].lstrip()}", *clauses[1:]]
    result = versions(*clauses)
    return ",".join(clauses) if result.spans and result.within(FLOOR) else None


def _moved(clause: str) -> str:
    """The clause about the floor instead, with its spacing and as many digits as it had."""
    operator, number = _operator(clause), _number(clause)
    minor = _MINOR + 1 if operator == "<" else _MINOR
    moved = clause.replace(number, f"{_MAJOR}.{minor}" + ".0" * (len(segments(number)) > 2))
    return moved.replace(">", ">=") if operator == ">" else moved


def _number(clause: str) -> str:
    return clause.strip("<>=!~ \t")


def _operator(clause: str) -> str:
    return clause.replace(_number(clause), "").strip()
