"""Run by the SDK's interpreter: prints each input of resources that its types don't have.

The SDK itself passes unknown nested keys on in silence. Stdin has [[type, inputs], ...].
"""

import inspect
import json
import sys
from importlib import import_module

from pulumi import _types


def faults(value, expected, path):
    while (inner := getattr(expected, "__args__", None)) and not _types.is_input_type(expected):
        expected = _types.unwrap_type(inner[0])
    if isinstance(value, list):
        for item in value:
            yield from faults(item, expected, path)
    elif _types.is_input_type(expected):
        types = _types.input_type_types(expected)
        names = _types.input_type_py_to_pulumi_names(expected)
        parameters = inspect.signature(expected.__init__).parameters
        for name, key in names.items():
            if parameters[name].default is inspect.Parameter.empty and key not in value:
                yield f"{path}.{key} is missing"
        for key, item in value.items():
            if key in types:
                yield from faults(item, types[key], f"{path}.{key}")
            else:
                yield f"{path}.{key} is unknown"


if __name__ == "__main__":
    for token, inputs in json.load(sys.stdin):
        package, module, name = token.split(":")
        home = import_module(f"pulumi_{package}.{module.partition('/')[0]}")
        arguments = getattr(home, f"{name}InitArgs", None) or getattr(home, f"{name}Args")
        for fault in faults(inputs, arguments, name):
            print(fault)
