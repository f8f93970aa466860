"""What a monitor is never told, taken from the SDK on its way: classes, lines and output names."""

import inspect
import json
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import pulumi

from .draws import Draw


class Declarations:
    """The Python side of each resource and function that the program uses."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self.classes: dict[str, type] = {}
        self.places: dict[tuple[str, str], dict[str, Any]] = {}

    def watch(self) -> None:
        construct = pulumi.Resource.__init__

        # Named so, as the SDK counts the `__init__` frames above it.
        def __init__(resource: Any, t: str, name: str, *args: Any, **kwargs: Any) -> None:
            self.classes[t] = type(resource)
            self.places[t, name] = {**self._place(resource, name), "order": len(self.places)}
            construct(resource, t, name, *args, **kwargs)

        pulumi.Resource.__init__ = __init__
        for name in ("invoke", "invoke_output", "invoke_async", "call"):
            if hasattr(pulumi.runtime, name):
                setattr(pulumi.runtime, name, self._noting_result(getattr(pulumi.runtime, name)))

    def _noting_result(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(tok: str, *args: Any, **kwargs: Any) -> Any:
            if kwargs.get("typ"):
                self.classes[tok] = kwargs["typ"]
            return function(tok, *args, **kwargs)

        return call

    def _place(self, resource: object, name: str) -> dict[str, Any]:
        """The project's line that constructs `resource`, which is outside its own constructor."""
        frame = inspect.currentframe()
        while frame:
            file = Path(frame.f_code.co_filename)
            own = self._root in file.parents and "site-packages" not in file.parts
            if own and frame.f_locals.get("self") is not resource:
                place = f"{file.relative_to(self._root).as_posix()}:{frame.f_lineno}"
                return {"place": place, "variables": dict(_parts_of(name, frame.f_locals))}
            frame = frame.f_back
        return {}


def _parts_of(name: str, variables: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """The expressions whose text is in the name, and so is no secret."""
    own = [(key, value) for key, value in variables.items() if not key.startswith(("__", "."))]
    inside = []
    for key, value in own:
        if type(value) is dict:
            inside += [(f"{key}[{json.dumps(k)}]", v) for k, v in value.items() if type(k) is str]
        elif not (inspect.ismodule(value) or callable(value) or isinstance(value, pulumi.Output)):
            inside += [
                (f"{key}.{k}", v) for k, v in getattr(value, "__dict__", {}).items() if k[:1] != "_"
            ]
    return ((code, x) for code, x in (*own, *inside) if type(x) is str and x and x in str(name))


def answer_any_stack_output(invented: set[str], draw: Draw) -> None:
    """Gives a stack reference every output that it is asked for."""
    construct = pulumi.StackReference.__init__

    class Outputs(dict[str, Any]):
        stack = ""

        def __missing__(self, name: str) -> Any:
            invented.add(f"output {name} of stack {self.stack}")
            return draw.stack_output(self.stack, name)

        def get(self, name: str, default: Any = None) -> Any:
            return self[name]

    async def open_ended(name: Any, supplied: Any) -> Outputs:
        outputs = Outputs(await supplied.future() or {})
        outputs.stack = await name.future()
        return outputs

    def __init__(reference: Any, *args: Any, **kwargs: Any) -> None:
        construct(reference, *args, **kwargs)
        given = reference.outputs
        # Not `apply`, which would rebuild its result as a plain dict.
        value = open_ended(reference.name, given)
        reference.outputs = pulumi.Output({reference}, value, given.is_known(), given.is_secret())

    def get_output(reference: Any, name: Any) -> Any:
        """The SDK's own copies the outputs into a plain dict first."""
        return pulumi.Output.from_input(name).apply(
            lambda key: reference.outputs.apply(lambda outputs: outputs[key])
        )

    pulumi.StackReference.__init__ = __init__
    pulumi.StackReference.get_output = pulumi.StackReference.require_output = get_output


def answer_any_key(invented: set[str], draw: Draw) -> None:
    """A made-up map is empty, as nothing tells its keys until `output["key"]` asks for one."""
    look_up = pulumi.Output.__getitem__

    def __getitem__(output: Any, key: Any) -> Any:
        def filled(value: Any) -> Any:
            if type(value) is not dict or value or not isinstance(key, str):
                return value
            invented.add(f"key {key} of a map")
            return {key: draw.map_value(key)}

        return look_up(output.apply(filled, True), key)

    pulumi.Output.__getitem__ = __getitem__
