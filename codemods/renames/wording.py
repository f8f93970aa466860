"""What findings about renames say, in both languages."""

from collections.abc import Sequence

from codemods.renames.identity import gives_access
from codemods.renames.model import Problem, Rename, Snapshot, Unpaired

_LISTED = 5
_ACCESS_LOST = "and the access that it gives would be lost"

LOOK_ALIKE = (
    "The two look alike, but no argument names the live object and nothing that used the old one "
    "now uses the new one. Check that this is a rename."
)
ROTATION = (
    "Renaming a key, password or random value may be a deliberate rotation. "
    "Apply the fix only to keep the old value."
)


def edited(differences: Sequence[str]) -> str:
    return f"It differs in {listed(differences)}. Check that it is still the same resource."


def rests_on(old: Snapshot, new: Snapshot) -> str:
    return f"It is the same resource only if {old.label} became {new.label}. Check that first."


def rests_on_edited(target: Snapshot) -> str:
    return f"It is named after {target.label}, which changed. Check that it is the same resource."


def loss(resource: Snapshot) -> str:
    """What the next deployment does to a resource that the engine no longer finds."""
    if gives_access(resource):
        return f"deploying deletes it, {_ACCESS_LOST}"
    if resource.composite:
        return "deploying deletes the live resources in it"
    return "deploying deletes the live resource"


def rename_message(rename: Rename, change: str = "renamed") -> str:
    verb = f"was {change}" if rename.caveat is None else f"seems to have been {change}"
    edits = f", with changes to {listed(rename.differences)}" if rename.differences else ""
    return f"{rename.old.label} {verb} to {rename.new.label}{edits}: {loss(rename.old)}"


def unpaired_message(unpaired: Unpaired) -> str:
    old, new = unpaired.old.label, _candidates(unpaired)
    match unpaired.problem:
        case Problem.TIE:
            return f"{old} is gone and may now be {new}: {loss(unpaired.old)}"
        case Problem.ABSORBED:
            access = f", {_ACCESS_LOST}" if gives_access(unpaired.old) else ""
            return f"{old} is gone where {new} appeared: it would be deleted{access}"
        case Problem.SWAP:
            return f"{old} and {new} swapped names: each would take over the other's live resource"
        case Problem.NAME_IN_USE:
            return (
                f"{old} seems to have been renamed to {new}, but its old name is still in use: "
                "what now has that name would take over the live resource"
            )
        case Problem.NAME_TAKEN:
            return (
                f"{old} seems to have been renamed to {new}, a name that another resource had: "
                f"{loss(unpaired.old)}"
            )


def unpaired_reason(unpaired: Unpaired, cure: str) -> str:
    """Why there is no fix. `cure` is "an alias" or "a moved block"."""
    match unpaired.problem:
        case Problem.TIE:
            return (
                "No pairing is clearly the best, and a wrong one hands one resource's state to "
                f"another. Write {cure} for the right one: {_candidates(unpaired)}."
            )
        case Problem.ABSORBED:
            return (
                f"Nothing that can be read in {_candidates(unpaired)} matches it. "
                f"If it moved there, write {cure} for it."
            )
        case _:
            return (
                f"{cure.capitalize()} can't free a name and reuse it at once. "
                "Choose names that were not in use, or rename in two deployments."
            )


def listed(names: Sequence[str], last: str = "and", total: int = 0) -> str:
    """As in prose, cut short when there are many. `total` counts any that `names` left out."""
    shown = list(names[:_LISTED])
    if (more := max(total, len(names)) - len(shown)) > 0:
        shown.append(f"{more} more")
    return f" {last} ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def _candidates(unpaired: Unpaired) -> str:
    labels = [candidate.label for candidate in unpaired.candidates[:_LISTED]]
    return listed(labels, "or", len(unpaired.candidates))
