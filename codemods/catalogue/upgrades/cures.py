"""The operations with which a row cures code. `docs/own-rows.md` shows each at work."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field

from codemods.catalogue.loading import Row
from codemods.catalogue.shapes import Kind, Shape

_NAME = r"[A-Za-z_][\w-]*"
Name = Annotated[str, Meta(pattern=rf"^{_NAME}\Z")]
Names = Annotated[str, Meta(pattern=rf"^{_NAME}(\.{_NAME})*\Z")]
ArgumentPath = Annotated[str, Meta(pattern=rf"^(({_NAME}|\*\*?)\.)*{_NAME}\Z")]
Scalar = str | bool | int | None
Constants = dict[Name, Any]  # each a scalar, or the constants of a nested block


class Reference(Row, frozen=True):
    """The value must read one of `reads` from a resource of `type`, and then reads `to`."""

    type: Name
    reads: tuple[Name, ...]
    to: Name


class Conversion(Row, frozen=True, kw_only=True):
    """How a value changes on its way. One that `values` lacks stays; null leaves it out."""

    values: dict[str, Scalar] = field(default_factory=dict)
    form: Literal["list", "item"] | None = None  # it becomes a list of one, or such a list's item
    suffix: str = ""
    reference: Reference | None = None

    @property
    def converts(self) -> bool:
        return bool(self.values or self.form or self.suffix or self.reference)

    @property
    def is_flag(self) -> bool:
        return self.values.keys() == {"true", "false"}


class _Cure(Conversion, frozen=True, kw_only=True, tag_field="is", tag=str.lower):
    argument: ArgumentPath | tuple[ArgumentPath, ...] = ()  # by default, the row's


class Advise(_Cure, frozen=True):
    """No cure. `of` says what is reported: any use, or only one way to write it."""

    of: Literal["use", "setting", "blocks", "attribute", "list", "object", "absence"] = "use"


class Rename(_Cure, frozen=True):
    """An argument, a block or an attribute. `to` may give a new name for each old one."""

    to: Name | dict[Name, Name]
    adding: Constants = field(default_factory=dict)  # to each block
    joins: Literal["first", "last"] | None = None  # a list that has the new name already


class Split(_Cure, frozen=True):
    """One argument becomes several."""

    into: dict[Name, Conversion]


class Map(_Cure, frozen=True):
    """The argument stays, and some of its values change."""


class Cast(_Cure, frozen=True):
    """For a compiler: the argument has another type now, or the row's type is a plain one."""

    to: Literal["text", "number"]


class Drop(_Cure, frozen=True):
    """The argument goes. Its reads become `read_as`, if that is given."""

    read_as: Scalar = None


class Default(_Cure, frozen=True):
    """Sets the argument where it is absent."""

    value: Scalar


class Nest(_Cure, frozen=True):
    """Moves arguments into a block, which is made if there is none."""

    into: Names | tuple[Name, ...] = ()  # of several, the one that the code has
    to: Name | dict[Name, Name] = field(default_factory=dict)
    by: dict[Name, dict[str, Name]] = field(default_factory=dict)  # or an argument's value picks it
    adding: Constants = field(default_factory=dict)
    repeated: bool = False  # there may be many such blocks, so a new one is made
    exists: Kind | None = Kind.VALUE  # when the block is needed, or always. A `flag` is not kept


class Flatten(_Cure, frozen=True):
    """Lifts an argument out of its block, or with `whole`, all of a block's."""

    whole: bool = False


class Attribute(_Cure, frozen=True):
    """Blocks become an object, or with `form: list`, a list of them."""

    to: Name | None = None


class Blocks(_Cure, frozen=True):
    """A list or map becomes blocks: with the `fields` of each element, or its `key` and `value`."""

    to: Name | None = None
    fields: tuple[Name, ...] = ()
    optional: tuple[Name, ...] = ()
    key: Name | None = None
    value: Name | None = None
    if_empty: Constants = field(default_factory=dict)  # set beside a list that may be empty


class Read(_Cure, frozen=True):
    """An attribute was a `list`, a `set`, a list of one `object`, or `text` with a `suffix`."""

    was: Literal["list", "set", "object", "text"]


class Retype(_Cure, frozen=True):
    """`state` says how a resource keeps its object: `removed` is for one that a create rewrites."""

    to: Names | dict[Names, Names]  # or a new type for each old one
    state: Literal["moved", "removed"] = "moved"
    rewritten: tuple[Name, ...] = ()  # attributes that such a create changes


class Exclusive(Row, frozen=True):
    """A resource that removes whatever is not among the names that its `listing` has."""

    type: Name
    link: tuple[Name, Name]
    listing: Name


class Extract(_Cure, frozen=True):
    """Moves arguments into a resource of their own, or with `each`, every block into one."""

    type: Names
    link: tuple[Name, Name]  # its argument that names the old resource, and the attribute for that
    shape: Shape | None = None
    each: tuple[Name, ...] = ()  # the fields of a block, of which the first names it
    exclusive: Exclusive | None = None
    rivals: dict[Name, Name] = field(default_factory=dict)  # types that add what it would remove
    outputs: tuple[Name, ...] = ()  # attributes that move along
    import_id: tuple[Name, ...] = ()  # it can't be created twice: the arguments that make its id
    awaited_by: tuple[Name, ...] = ()  # types that need it as soon as they are created

    def __post_init__(self) -> None:
        if (self.shape is None) == (not self.each):
            raise ValueError("give either `shape` or `each`")


class Unused(_Cure, frozen=True):
    """Takes out the requirement of a provider that nothing in the module uses."""


class Templatefile(_Cure, frozen=True):
    """A data source that renders a template becomes a local."""


Cure = (
    Advise
    | Rename
    | Split
    | Map
    | Cast
    | Drop
    | Default
    | Nest
    | Flatten
    | Attribute
    | Blocks
    | Read
    | Retype
    | Extract
    | Templatefile
    | Unused
)


def new_name(cure: Rename | Nest | Attribute | Blocks, old: str) -> str:
    return cure.to.get(old, old) if isinstance(cure.to, dict) else cure.to or old


def names_written(cure: Cure, old: str) -> tuple[str, ...]:
    """The arguments that the cure sets in the old one's place."""
    match cure:
        case Nest(into=into):
            return (*listed(into), new_name(cure, old))
        case Rename() | Attribute() | Blocks():
            return (new_name(cure, old),)
        case Split(into=into):
            return tuple(into)
    return (old,) if isinstance(cure, Default | Flatten) else ()


def is_about_absence(cure: Cure) -> bool:
    return isinstance(cure, Default) or (isinstance(cure, Advise) and cure.of == "absence")


def listed(value: str | tuple[str, ...]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else value
