"""What becomes of an edited argument: a parameter, a field, or a part of some resource."""

import ast

from codemods.python.reading.native import MUTATORS, is_resource_class, last_word
from codemods.python.screening.codebase import Place
from codemods.python.screening.outline import Function, Outline, key_of
from codemods.python.screening.spreading import ANY, CALLED, EMPTINESS, Keys, Spreading

Slot = str | int
_KEEPING = (
    "builtins.dict",
    "copy.copy",
    "builtins.list",
    "typing.cast",
    "copy.deepcopy",
    "pulumi.ResourceOptions.merge",
)
_IN_TEXT = ("#",)  # of something that is never empty
_TELLING_OPTIONS = (ANY, "aliases", "id", "parent", "provider", "providers", "urn")
_IDLE = (
    "builtins.isinstance",
    "builtins.print",
    "pulumi.StackReference",
    "pulumi.export",
    "pulumi.log.",
)


class Passing(Spreading):
    def argument(self, file: Outline, call: ast.Call, slot: Slot, keys: Keys) -> None:
        name, word = self.code.library_name(file, call.func), last_word(call.func)
        if name.startswith(_IDLE):
            return
        if name and any(self.code.names_maker(file, each, self.program) for each in call.args[:1]):
            self.harm(file, call)
        elif is_resource_class(name):
            self._of_resource(file, call, name, slot, keys)
            return
        if name or word == "merge":
            self._of_library(file, call, name or _KEEPING[-1], slot, keys)
            return
        if word == "__init__" and [last_word(each) for each in call.args[:1]] == ["self"]:
            slot = slot - 1 if isinstance(slot, int) else slot
        if word == "__init__":
            self._of_base(file, call, slot, keys)
            return
        if word in MUTATORS and isinstance(call.func, ast.Attribute):
            inside = (
                keys if word in ("update", "extend") else (ANY, *keys) if word == "append" else ()
            )
            self.store(file, call.func.value, (slot, *keys) if isinstance(slot, str) else inside)
        if (callees := self.code.callees(file, call.func, self.program)) is None:
            self.harm(file, call)
        for callee in callees or ():
            if isinstance(callee.node, Function):
                self._of_function(callee, slot, keys)
            else:
                self._of_class(file, call, self.code.ancestry(callee, self.program), slot, keys)
        if not callees or word == "get":
            is_default = (word, slot) == ("get", 1)
            self.mark(file, call, keys) if is_default else self.computed(file, call, keys)

    def callback(self, file: Outline, given: ast.expr, keys: Keys) -> None:
        is_inline = isinstance(given, ast.Lambda)
        found = [Place(file, given)] if is_inline else self.code.callees(file, given, self.program)
        for function in found or ():
            self._of_function(function, 0, keys)

    def _of_library(self, file: Outline, call: ast.Call, name: str, slot: Slot, keys: Keys) -> None:
        if slot == "description":
            return
        is_record = name.endswith(("Args", ".ResourceOptions", "builtins.dict"))
        if isinstance(slot, str) and is_record:
            self.mark(file, call, (slot, *keys))
        elif name in _KEEPING:
            self.mark(file, call, keys)
        elif name in ("builtins.getattr", "builtins.hasattr") and slot == 0 and keys:
            if keys[0] == key_of(call.args[1]) or ANY in (keys[0], key_of(call.args[1])):
                self.mark(file, call, keys[1:])
        elif name == "builtins.enumerate" and keys[:1] == (ANY,):
            self.mark(file, call, (ANY, "1", *keys[1:]))
        elif name == "json.dumps" and keys[-1:] != EMPTINESS and CALLED[0] not in keys:
            self.mark(file, call, _IN_TEXT)
        elif name == "pulumi.Output.all":
            self.mark(file, call, (str(slot), *keys))
        else:
            self.computed(file, call, keys)

    def _of_resource(
        self, file: Outline, call: ast.Call, name: str, slot: Slot, keys: Keys
    ) -> None:
        from codemods.pulumi.telling import is_telling

        is_positional = isinstance(slot, int) and slot > 0
        if slot == "opts" or (is_positional and keys and keys[0] in _TELLING_OPTIONS):
            # An edit to an attribute of a parent is none to its URN.
            is_attribute = len(keys) > 1 and keys[0] in ("parent", "provider")
            is_idle = is_attribute or (bool(keys) and keys[0] not in _TELLING_OPTIONS)
        elif name.startswith("pulumi."):
            is_idle = slot == "props" or (slot not in (ANY, "name") and keys not in ((), _IN_TEXT))
        elif slot in (0, ANY, "resource_name"):
            is_idle = False
        else:
            given = [each.arg for each in call.keywords if each.arg]
            way = keys if is_positional or slot == "args" else (str(slot), *keys)
            path = [each for each in way if each.isidentifier()]
            is_idle = (
                CALLED[0] in keys or keys[-1:] == EMPTINESS or not is_telling(name, path, given)
            )
        if not is_idle or "replace_on_changes" in file.text:
            self.harm(file, call)

    def _of_base(self, file: Outline, call: ast.Call, slot: Slot, keys: Keys) -> None:
        """For `super().__init__(...)`."""
        for cls in [each for each in file.ancestors(call) if isinstance(each, ast.ClassDef)][:1]:
            classes = self.code.ancestry(Place(file, cls), self.program)
            if constructor := _constructor(classes[1:]):
                self._of_function(constructor, slot, keys)
            elif self.code.is_resource(classes):
                self._of_resource(file, call, "pulumi.Resource", slot, keys)
            else:
                self.member(file, cls, (slot, *keys) if isinstance(slot, str) else ())

    def _of_class(
        self, file: Outline, call: ast.Call, classes: list[Place], slot: Slot, keys: Keys
    ) -> None:
        constructor = _constructor(classes)
        is_passed_on = constructor is None or _only_passes_on(constructor, slot)
        if is_passed_on and self.code.is_resource(classes):
            self._of_resource(file, call, "pulumi.Resource", slot, keys)
        elif is_passed_on:
            inside = (slot, *keys) if isinstance(slot, str) else ()
            self.mark(file, call, inside)
            self.inside(classes[0], inside)
        for each in (
            filter(None, map(_constructor, zip(classes))) if is_passed_on else [constructor]
        ):
            if each and not _only_passes_on(each, slot):
                self._of_function(each, slot, keys)

    def _of_function(self, function: Place, slot: Slot, keys: Keys) -> None:
        if not isinstance(function.node, Function | ast.Lambda):
            return
        declared = function.node.args
        in_order = [
            x for x in (*declared.posonlyargs, *declared.args) if x.arg not in ("self", "cls")
        ]
        named = [*in_order, *declared.kwonlyargs]
        if isinstance(slot, int):
            found = in_order[slot : slot + 1]
        else:
            found = [each for each in named if slot in (each.arg, ANY)]
        for each in found:
            self.variable(*function, each.arg, keys)
        for rest in (
            filter(None, (declared.vararg, declared.kwarg)) if slot == ANY or not found else ()
        ):
            self.variable(*function, rest.arg, (slot, *keys) if isinstance(slot, str) else ())


def _constructor(classes: list[Place] | tuple[Place]) -> Place | None:
    methods = (Place(x.file, each) for x in classes for each in getattr(x.node, "body", ()))
    return next((each for each in methods if getattr(each.node, "name", "") == "__init__"), None)


def _only_passes_on(constructor: Place, slot: Slot) -> bool:
    """As `__init__(self, **kwargs)` does that reads them only for `super().__init__(**kwargs)`."""
    file, node = constructor
    assert isinstance(node, Function)
    if node.args.kwarg is None or node.args.args[1:] or node.args.kwonlyargs or slot == 0:
        return False
    uses = (file.parent(each) for each in file.reads(node.args.kwarg.arg, node))
    calls = (file.parent(each) if isinstance(each, ast.keyword) else None for each in uses)
    return all(last_word(getattr(each, "func", None)) == "__init__" for each in calls)
