"""What the code does with values that will be made up, which says what they must be like."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import hcl_rewrite as hcl
from codemods.terraform.module import NOT_RESOURCES, name_of
from codemods.verify.offline.code import Code

REMOTE_STATE = "terraform_remote_state"

_PASSING = (
    *("try", "coalesce", "coalescelist", "nonsensitive", "sensitive", "merge", "concat"),
    *("tolist", "toset", "tomap", "sort", "distinct", "compact", "slice", "reverse"),
)
_OF_LISTS = ("tolist", "toset", "sort", "distinct", "compact", "slice", "element", "contains")
_FIRST_ARGUMENT = dict.fromkeys((*_OF_LISTS, "concat", "index", "one"), "list")
_FIRST_ARGUMENT |= dict.fromkeys(("keys", "values", "lookup", "merge", "tomap"), "map")
_FIRST_ARGUMENT |= dict.fromkeys(("cidrsubnet", "cidrsubnets", "cidrhost"), "cidr")
_FIRST_ARGUMENT |= dict.fromkeys(("lower", "upper", "replace", "substr", "trimspace"), "string")
_FIRST_ARGUMENT |= dict.fromkeys(("tonumber", "floor", "ceil", "range", "min", "max"), "number")
_SWITCHES = ("enable", "create", "is_", "use_", "has_")
_NUMBERS = ("count", "port", "size", "days", "capacity", "timeout", "ttl", "memory", "cpu")
_NO_PLURALS = ("ss", "us", "dns", "alias")


class Shape:
    def __init__(self) -> None:
        self.kind = ""  # list, map, cidr or a primitive type, where a use shows it
        self.members: dict[str, Shape] = defaultdict(Shape)
        self.length = 0  # the least
        self.is_single = False
        self.choices: list[str] = []  # it must be one of these
        self.decoded: Shape | None = None  # it is JSON
        self._element: Shape | None = None

    @property
    def element(self) -> "Shape":
        self._element = self._element or Shape()
        return self._element

    def at(self, key: str) -> "Shape":
        return self.members[key] if key in self.members else self._element or Shape()

    def guessed_type(self, name: str) -> Any:
        """For a value that has no type. Where no use shows it, its name does."""
        if self.kind == "list":
            return ["list", self.element.guessed_type(singular(name))]
        if self.members:
            return ["object", {key: x.guessed_type(key) for key, x in self.members.items()}]
        if self.kind == "map" or name.endswith(("tags", "labels")):
            return ["map", self.element.guessed_type("")]
        if self.kind or self.decoded:
            return self.kind if self.kind in ("bool", "number") else "string"
        if name.startswith(_SWITCHES) or name.endswith("enabled"):
            return "bool"
        if name.rpartition("_")[2] in _NUMBERS:
            return "number"
        return ["list", self.element.guessed_type("")] if singular(name) != name else "string"


def singular(name: str) -> str:
    return name if name.endswith(_NO_PLURALS) else name.removesuffix("s")


class _Collection(Shape):
    """Of the instances of a block, or the results of a splat: any key gives the same."""

    def __init__(self, element: Shape) -> None:
        super().__init__()
        self._element = element


Bound = dict[str, list[Shape]]


class Shapes:
    """For all sides at once, so that they get the same values."""

    def __init__(self, roots: Iterable[Code]) -> None:
        self.variables: dict[str, Shape] = defaultdict(Shape)
        self.types: dict[str, Shape] = defaultdict(Shape)  # of resources and data sources
        self.states: dict[str, Shape] = defaultdict(Shape)  # of remote states alone, by name
        self.workspace: Shape | None = None
        self.names: set[str] = set()  # all that is read as an attribute, of anything
        self._arguments: list[tuple[tuple[str, ...], list[Shape]]] = []
        self._named: dict[tuple[Code, hcl.Attribute], list[Shape]] = {}
        for code in (code for root in roots for code in root.all()):
            for block in code.blocks():
                self._visit(code, block, {}, block.labels[:1] if block.type == "resource" else ())

    def learn(self, type_at: Callable[[tuple[str, ...]], Any]) -> None:
        """From the types of the arguments that they are given to, by resource type and path."""
        for path, shapes in self._arguments:
            kind = type_at(path) or "dynamic"
            name = kind if isinstance(kind, str) else kind[0]
            _mark(shapes, {"set": "list", "object": "map", "dynamic": ""}.get(name, name))

    def _visit(self, code: Code, block: hcl.Block, bound: Bound, path: tuple[str, ...]) -> None:
        if keys := block.value("for_each"):
            each = Shape()
            for shape in self._of(code, keys, bound):
                each.members["value"] = shape.element
            is_dynamic = block.type == "dynamic" and block.labels
            bound = bound | {hcl.iterator_name(block) if is_dynamic else "each": [each]}
        for item in block.items:
            if isinstance(item, hcl.Block):
                is_content = block.type == "dynamic" and item.type == "content"
                self._visit(
                    code, item, bound, path if is_content or not path else (*path, name_of(item))
                )
                continue
            found = self._of(code, item.value, bound)
            if item.name == "for_each":
                _mark(found, "map")
            elif item.name == "count":
                _mark(found, "number")
            elif path and found:
                self._arguments.append(((*path, item.name), found))
            elif block.type == "module" and (child := code.children.get("".join(block.labels))):
                variable = child.module.variables.get(item.name)
                _mark(found, _kind_of(variable.value("type") if variable else None))

    def _of(self, code: Code, expression: hcl.Expression, bound: Bound) -> list[Shape]:
        """The shapes that an expression may be. On the way, it notes each use."""
        match expression := expression.unwrapped:
            case hcl.Traversal():
                for at, step in enumerate(expression.steps):
                    if step.key:
                        self._choose(code, step.key, expression.prefix(at), bound)
                found, steps = self._start(code, expression, bound)
                return self._stepped(code, found, steps, bound)
            case hcl.Access(target=target, steps=steps):
                return self._stepped(code, self._of(code, target, bound), steps, bound)
            case hcl.Call():
                return self._called(code, expression, bound)
            case hcl.ForExpr() | hcl.Directive() if expression.variables:
                collection, *rest = expression.children
                found = self._of(code, collection, bound)
                _mark(found, "list" if len(expression.variables) == 1 else "map")
                bound = bound | {expression.variables[-1]: [shape.element for shape in found]}
                for part in rest:
                    self._of(code, part, bound)
                return []
        parts = [self._of(code, part, bound) for part in expression.children]
        match expression:
            case hcl.Conditional():
                _mark(parts[0], "bool")
                return parts[1] + parts[2]
            case hcl.Operation(operator=operator) if operator not in ("==", "!="):
                kind = "bool" if operator in ("!", "&&", "||") else "number"
                _mark([shape for part in parts for shape in part], kind)
            case hcl.ObjectExpr(items=items):
                written = Shape()
                named = zip((key.string for key, _ in items), parts[1::2], strict=True)
                written.members.update((key, found[0]) for key, found in named if key and found)
                return [written]
            case hcl.Template():
                _mark([shape for part in parts for shape in part], "string")
        return []

    def _start(
        self, code: Code, reference: hcl.Traversal, bound: Bound
    ) -> tuple[list[Shape], tuple[hcl.Step, ...]]:
        steps, module = reference.steps, code.module
        match reference.names:
            case (root, *_) if root in bound:
                return bound[root], steps
            case ("var", name, *_) if code.caller:
                return self._held(code.caller[0], code.caller[1].attributes.get(name)), steps[1:]
            case ("var", name, *_):
                return [self.variables[name]], steps[1:]
            case ("local", name, *_):
                return self._held(code, module.locals.get(name)), steps[1:]
            case ("terraform" | "tofu", "workspace"):
                self.workspace = self.workspace or Shape()
                return [self.workspace], ()
            case ("module", call, name, *_) if child := code.children.get(call):
                output = child.module.block("output", name)
                return self._held(child, output.attributes.get("value") if output else None), steps[
                    2:
                ]
            case ("data" | "ephemeral" as mode, kind, name, *_):
                block, steps = module.block(mode, kind, name), steps[2:]
            case (kind, name, *_) if kind not in NOT_RESOURCES:
                block, steps = module.block("resource", kind, name), steps[1:]
            case _:
                return [], steps
        shapes = [self.types[kind], *([self.states[name]] if kind == REMOTE_STATE else ())]
        is_repeated = block and not block.attributes.keys().isdisjoint(("count", "for_each"))
        return [_Collection(shape) if is_repeated else shape for shape in shapes], steps

    def _held(self, code: Code, attribute: hcl.Attribute | None) -> list[Shape]:
        if attribute is None:
            return []
        if (code, attribute) not in self._named:
            self._named[code, attribute] = []  # what it is to itself, in a cycle
            found = self._of(code, attribute.value, {})
            self._named[code, attribute] = list(dict.fromkeys(found))
        return self._named[code, attribute]

    def _stepped(
        self, code: Code, found: list[Shape], steps: tuple[hcl.Step, ...], bound: Bound
    ) -> list[Shape]:
        for at, step in enumerate(steps):
            if step.is_splat:
                _mark(found, "list")
                each = self._stepped(code, [x.element for x in found], steps[at + 1 :], bound)
                return list(map(_Collection, each))
            found = self._member(code, found, step.name or step.key, bound)
        return found

    def _member(
        self, code: Code, found: list[Shape], key: str | hcl.Expression | None, bound: Bound
    ) -> list[Shape]:
        if isinstance(key, hcl.Expression) and key.string is None:
            self._of(code, key, bound)
            number = key.value if isinstance(key, hcl.Literal) else None
            _mark(found, "list" if number is not None or "index" in key.text else "map")
            for shape in found if isinstance(number, int) else ():
                shape.length = max(shape.length, int(number or 0) + 1)
            return [shape.element for shape in found]
        name = (key.string if isinstance(key, hcl.Expression) else key) or ""
        self.names.add(name)
        return [x.element if isinstance(x, _Collection) else x.members[name] for x in found]

    def _choose(self, code: Code, key: hcl.Expression, among: hcl.Expression, bound: Bound) -> None:
        for shape in self._of(code, key, bound):
            shape.choices = shape.choices or _keys_of(code, among)

    def _called(self, code: Code, call: hcl.Call, bound: Bound) -> list[Shape]:
        arguments = [self._of(code, argument, bound) for argument in call.arguments]
        first = arguments[0] if arguments else []
        if call.name in ("lookup", "contains") and len(arguments) > 1:
            self._choose(code, call.arguments[1], call.arguments[0], bound)
        if call.name == "lookup" and len(arguments) > 1:
            _mark(first, "map")
            return self._member(code, first, call.arguments[1], bound)
        is_variadic = call.name in ("merge", "concat", "join")
        for found in arguments[call.name == "join" :] if is_variadic else [first]:
            _mark(found, "list" if call.name == "join" else _FIRST_ARGUMENT.get(call.name, ""))
        if call.name.startswith("cidr"):
            _mark([shape for found in arguments[1:] for shape in found], "number")
        if call.name in ("jsondecode", "yamldecode"):
            for shape in first:
                shape.decoded = shape.decoded or Shape()
            return [shape.decoded for shape in first if shape.decoded]
        if call.name in ("one", "element"):
            for shape in first:
                shape.is_single |= call.name == "one"
            return [shape.element for shape in first]
        return [shape for found in arguments for shape in found] if call.name in _PASSING else []


def _mark(shapes: list[Shape], kind: str) -> None:
    for shape in shapes:
        # Text takes a number or a bool too, so it says the least.
        shape.kind = kind if kind and shape.kind in ("", "string") else shape.kind


def _kind_of(constraint: hcl.Expression | None) -> str:
    name = constraint.name if isinstance(constraint, hcl.Call) else constraint and constraint.text
    return {"set": "list", "object": "map", "any": ""}.get(name or "", name or "")


def _keys_of(code: Code, collection: hcl.Expression) -> list[str]:
    """The keys of a map, or the items of a list, that is written out here or in a default."""
    written = code.module.resolve(collection)
    if isinstance(written, hcl.Traversal) and written.root == "var":
        variable = code.module.variables.get(written.names[-1])
        written = (variable.value("default") if variable else None) or written
    match written:
        case hcl.ObjectExpr(items=items):
            return [key.string for key, _ in items if key.string]
        case hcl.TupleExpr(items=items):
            return [item.string for item in items if item.string]
    return []
