"""The kinds of expression. Each keeps its place in the text, so nothing is lost."""

from collections.abc import Iterator
from typing import NamedTuple

from hcl_rewrite.nodes import Node


class Expression(Node):
    children: tuple["Expression", ...]  # in the order written

    @property
    def unwrapped(self) -> "Expression":
        """Without parentheses, or the `"${...}"` that Terraform 0.11 needed."""
        return self

    @property
    def string(self) -> str | None:
        """The value, if this is a string with nothing to evaluate."""
        match self.unwrapped:
            case Literal(value=str(value)) | Template(parts=(str(value),)):
                return value
        return None

    def walk(self) -> Iterator["Expression"]:
        """This expression and all inside it, in the order written."""
        pending = [self]
        while pending:
            yield (expression := pending.pop())
            pending += reversed(expression.children)


class Literal(Expression):
    """A number, bool, null, quoted string without templates, or bare key of an object."""

    value: str | int | float | bool | None


class Template(Expression):
    """A heredoc, or a quoted string with `${}` or `%{}`. Text parts have their escapes read."""

    heredoc: bool
    parts: tuple[str | Expression, ...]

    @property
    def unwrapped(self) -> Expression:
        match self.parts:
            case (Expression() as only,) if not self.heredoc and not isinstance(only, Directive):
                return only.unwrapped
        return self


class Directive(Expression):
    """`%{ for variables in subject }` or, with no variables, `%{ if subject }`."""

    variables: tuple[str, ...]
    subject: Expression
    parts: tuple[str | Expression, ...]
    otherwise: tuple[str | Expression, ...]


class Step(NamedTuple):
    """`.name`, `[key]`, or a splat, which has neither."""

    name: str | None
    key: Expression | None
    start: int
    end: int

    @property
    def is_splat(self) -> bool:
        return self.name is None and self.key is None


class Traversal(Expression):
    """A name and its steps, such as `aws_s3_bucket.logs[0].arn`."""

    root: str
    steps: tuple[Step, ...]

    @property
    def names(self) -> tuple[str, ...]:
        """The root and the names after it, up to the first index or splat."""
        names = [self.root]
        for step in self.steps:
            if step.name is None:
                break
            names.append(step.name)
        return tuple(names)

    def prefix(self, steps: int) -> "Traversal":
        """The root and so many steps."""
        end = self.steps[steps - 1].end if steps else self.start + len(self.root)
        prefix = Traversal(self.document, self.start, end)
        prefix.root, prefix.steps = self.root, self.steps[:steps]
        prefix.children = tuple(step.key for step in prefix.steps if step.key)
        return prefix


class Access(Expression):
    """Steps on anything but a name, such as `one(x).arn`."""

    target: Expression
    steps: tuple[Step, ...]


class Call(Expression):
    name: str
    arguments: tuple[Expression, ...]
    expands: bool  # the last argument is followed by `...`


class TupleExpr(Expression):
    items: tuple[Expression, ...]


class ObjectExpr(Expression):
    items: tuple[tuple[Expression, Expression], ...]

    def get(self, key: str) -> Expression | None:
        return next((value for name, value in reversed(self.items) if name.string == key), None)


class Conditional(Expression):
    condition: Expression
    if_true: Expression
    if_false: Expression


class Operation(Expression):
    """An operator with one operand or two."""

    operator: str
    operands: tuple[Expression, ...]


class ForExpr(Expression):
    """`[for ...]`, or `{for ...}`, which has a `key`."""

    variables: tuple[str, ...]
    collection: Expression
    key: Expression | None
    value: Expression
    condition: Expression | None
    groups: bool  # the value is followed by `...`


class Parens(Expression):
    inner: Expression

    @property
    def unwrapped(self) -> Expression:
        return self.inner.unwrapped
