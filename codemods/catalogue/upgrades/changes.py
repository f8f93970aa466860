"""A row: one thing that a version refuses, deprecates or changes. See `docs/own-rows.md`."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, field

from codemods.catalogue.loading import Row
from codemods.catalogue.schema import VersionText
from codemods.catalogue.upgrades import cures
from codemods.catalogue.upgrades.cures import ArgumentPath, Cure, Name, Names, Scalar, listed
from codemods.engine.versions import Versions

# Each argument has one of these values, which are globs. Null stands for an absent one.
Condition = dict[ArgumentPath, tuple[Scalar, ...]]
Text = Annotated[str, Meta(min_length=1)]

_FOR_TYPES = cures.Advise | cures.Cast | cures.Retype | cures.Templatefile | cures.Unused


class Example(Row, frozen=True):
    before: Text
    after: Text | None = None  # None where there is no cure


class InPulumi(Row, frozen=True):
    """Where the row applies in Pulumi. For pulumi-aws and pulumi-gcp, the versions are known."""

    type: Names | tuple[Names, ...]  # classes and functions, such as `ec2.Eip`
    example: Example
    names: dict[Name, Names] = field(default_factory=dict)  # Pulumi's, where they differ
    lists: tuple[Name, ...] = ()  # the blocks that the cure writes, and that are lists
    provider: Name | None = None
    deprecated: VersionText | None = None
    removed: VersionText | None = None


class Change(Row, frozen=True, kw_only=True):
    type: Names | tuple[Names, ...] = ()  # `aws_eip`, `data.aws_region`, `provider.aws`
    module: Text | None = None  # or a glob for the source of module calls
    provider: Name | None = None  # by default, the first word of the type
    language: Literal["Python", "TypeScript"] | None = None  # the only one that it holds for
    argument: ArgumentPath | tuple[ArgumentPath, ...] = ()
    when: Condition = field(default_factory=dict)
    unless: Condition = field(default_factory=dict)
    deprecated: VersionText | None = None
    removed: VersionText | None = None
    changed: VersionText | None = None  # a default or a meaning, which only an upgrade crosses
    needs: VersionText | None = None  # the first version that takes the cured code
    cure: Cure | tuple[Cure, ...] = cures.Advise()
    cured_by: Name | None = None  # another rule, which also reports it
    is_note: bool = field(default=False, name="note")  # worth knowing, with nothing to change
    unsafe: Text | None = None
    safe_when: Condition = field(default_factory=dict)
    advice: Text
    source: Text
    example: Example
    pulumi: InPulumi | None = None

    def __post_init__(self) -> None:
        if bool(self.type) == bool(self.module):
            raise ValueError("give either `type` or `module`")
        if self.language and not self.dependency.startswith("pulumi-"):
            raise ValueError("`language` needs a `provider` such as `pulumi-aws`")
        for cure, argument in self.steps:
            if isinstance(cure, cures.Cast) and self.language != "TypeScript":
                raise ValueError("`cast` needs `language: TypeScript`")
            if argument is None and not isinstance(cure, _FOR_TYPES):
                raise ValueError(f"`{type(cure).__name__.lower()}` needs an `argument`")
            if isinstance(cure, cures.Nest) and bool(cure.into) == bool(cure.by):
                raise ValueError("`nest` needs either `into` or `by`")
            is_table = isinstance(cure, cures.Retype) and isinstance(cure.to, dict)
            if is_table and (
                missing := [x for x in self.types if x not in getattr(cure, "to", ())]
            ):
                raise ValueError(f"`retype` gives `{missing[0]}` no new type")
            if isinstance(cure, cures.Map) and not cure.values:
                raise ValueError("`map` needs `values`")
            if getattr(cure, "was", "") == "text" and not cure.suffix:
                raise ValueError("`read` of text needs a `suffix`")
            if isinstance(cure, cures.Blocks) and not (cure.fields or cure.optional or cure.value):
                raise ValueError("`blocks` needs `fields` or `value`")
            if isinstance(cure, cures.Flatten) and not cure.whole and "." not in (argument or ""):
                raise ValueError("`flatten` needs an argument inside a block, or `whole`")
            if isinstance(cure, cures.Rename) and not cure.converts:
                old = (argument or "").rpartition(".")[2]
                if cures.new_name(cure, old) == old:
                    raise ValueError(f"`rename` gives `{old}` no new name")
            for constants in (getattr(cure, "adding", {}), getattr(cure, "if_empty", {})):
                _require_constants(constants)

    @property
    def types(self) -> tuple[str, ...]:
        return listed(self.type)

    @property
    def dependency(self) -> str:
        """The provider or SDK whose versions the row names."""
        first = next(iter(self.types), "module")
        return self.provider or first.rpartition(".")[2].partition("_")[0]

    @property
    def steps(self) -> Iterator[tuple[Cure, str | None]]:
        """Each operation with each of its arguments. None is for the type as a whole."""
        for cure in self.cure if isinstance(self.cure, tuple) else (self.cure,):
            own = listed(cure.argument) or listed(self.argument)
            is_for_type = not own or isinstance(cure, cures.Retype)
            yield from ((cure, each) for each in ((None,) if is_for_type else own))

    @property
    def beside(self) -> tuple[Condition, Condition] | None:
        """`when` and `unless` from inside a nested block, if they are all about the row's own."""
        paths = (*(path or "" for _, path in self.steps), *self.when, *self.unless)
        blocks = {path.rpartition(".")[0] for path in paths}
        if len(blocks) > 1 or "" in blocks or not (self.when or self.unless):
            return None
        when, unless = ({x.rpartition(".")[2]: y[x] for x in y} for y in (self.when, self.unless))
        return when, unless

    @property
    def is_for_any_version(self) -> bool:
        return not (self.deprecated or self.removed or self.changed)

    @property
    def is_only_for_upgrades(self) -> bool:
        return bool(self.changed) and not (self.deprecated or self.removed)


class Standing(NamedTuple):
    """What the versions in force make of a row's old code, and since which."""

    verdict: Literal["refused", "deprecated", "changed"]
    since: str | None = None
    is_certain: bool = True  # False where some of those versions still take it as they did


def standing(change: Change, now: Versions, before: Versions | None) -> Standing | None:
    """`before` is where --upgrade starts from."""
    if change.removed and now.newest_in(change.removed):
        return Standing("refused", change.removed, now.within(change.removed))
    if change.deprecated and now.newest_in(change.deprecated):
        return Standing("deprecated", change.deprecated)
    if (since := change.changed) and before and before.admits("0", since) and now.newest_in(since):
        return Standing("changed", since, before.within("0", since))
    return Standing("deprecated") if change.is_for_any_version else None


def _require_constants(constants: dict[Any, Any]) -> None:
    for name, value in constants.items():
        if not name.isidentifier() or not isinstance(value, dict | str | int):
            raise ValueError(f"`{name}` must be a name, with text, a number, a flag or a block")
        _require_constants(value if isinstance(value, dict) else {})
