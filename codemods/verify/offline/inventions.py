"""Makes up values of a type, and remembers each text, so that it is known again in a plan."""

import json
import re
from collections import defaultdict
from collections.abc import Container, Mapping
from hashlib import sha256
from string import Formatter, ascii_lowercase
from typing import Any, NamedTuple

from codemods.catalogue.offline import offline
from codemods.renames.model import Form, Ref, joined
from codemods.verify.offline.shapes import Shape, singular
from codemods.verify.offline.wire import is_typed, is_unknown

ACCOUNT = "the account_id of aws_caller_identity"
_ITEMS = 3
_BITS = 4  # of a subnet, which must leave room for several
_SHORTEST = 3  # a shorter text would be found in any other
_BLANKS = {"string": "", "number": 0, "bool": False, "list": [], "set": [], "map": {}}


def seed_of(*parts: object) -> str:
    """Short and plain, so that cutting it to a length or lowering its case leaves it as it is."""
    return "z" + sha256(repr(parts).encode()).hexdigest()[:9]


class Inventions:
    """`account` is the real one, if the user gives it."""

    def __init__(self, account: str | None) -> None:
        self.account = account or offline().account
        self.seeds: dict[str, set[str]] = defaultdict(set)  # by text, what it was made up for
        # What stands for a provider's choice. Two ids of a kind are two objects; "" is no id.
        self.chosen: dict[str, str] = {}
        if not account:
            self.seeds[self.account].add(ACCOUNT)

    def form(self, text: str) -> Form:
        """With a `Ref` for each part that is made up."""
        inside = sorted((x for x in self.seeds if x in text), key=len, reverse=True)
        parts = re.split(f"({'|'.join(map(re.escape, inside))})", text) if inside else [text]
        return joined(*(Ref(part) if at % 2 else part for at, part in enumerate(parts)))


class Maker(NamedTuple):
    """For one variable, look-up or resource."""

    inventions: Inventions
    seed: str
    place: Mapping[str, str]  # the region and the like
    read: Container[str] | None = None  # the only attributes worth making up; None for an input
    blanks: bool = True  # the others are empty rather than null
    resource: str = ""  # its type

    def value(self, kind: Any, name: str, shape: Shape, path: str = "", index: int = 0) -> Any:
        path = f"{path}/{name}"
        match kind:
            case "string" if shape.decoded:
                content = self._replace(read=None).value("dynamic", "", shape.decoded, path)
                return self._noted(json.dumps(content, sort_keys=True), name)
            case "string":
                return self._noted(self._text(name, shape, path, index), name)
            case "number":
                return (_BITS if "bits" in name else 1) + index
            case "bool":
                return self.read is None  # an input that is on brings in the most to compare
            case "dynamic" if self.read is None:
                return self.value(shape.guessed_type(name), name, shape, path, index)
            case ["list" | "set", inner]:
                length = max(
                    _ITEMS if inner == "string" and not shape.is_single else 1, shape.length
                )
                item = singular(name)
                return [self.value(inner, item, shape.element, path, at) for at in range(length)]
            case ["map", inner]:
                keys = list(shape.members) or [self._noted(seed_of(self.seed, path), "")]
                item = singular(name)
                return {
                    key: self.value(inner, item, shape.at(key), f"{path}/{key}") for key in keys
                }
            case ["tuple", parts]:
                return [self.value(x, name, shape.element, path, at) for at, x in enumerate(parts)]
            case ["object", fields, *_]:
                at = f"{path}/{index}"
                return {
                    key: self.if_read(x, key, shape.at(key), at, index) for key, x in fields.items()
                }
        return None

    def if_read(self, kind: Any, name: str, shape: Shape, path: str = "", index: int = 0) -> Any:
        if self.read is None or name in self.read:
            return self.value(kind, name, shape, path, index)
        return self.blank(kind)

    def blank(self, kind: Any) -> Any:
        return _BLANKS.get(kind if isinstance(kind, str) else kind[0]) if self.blanks else None

    def filled(self, kind: Any, value: Any, name: str, shape: Shape, path: str = "") -> Any:
        """With something in the place of each unknown part."""
        if is_unknown(value):
            return self.if_read(kind, name, shape, path)
        if is_typed(value):
            return [value[0], self.filled(json.loads(value[0]), value[1], name, shape, path)]
        if not isinstance(value, list | dict):
            return value
        path = f"{path}/{name}"

        def part(key: Any, called: str, inner: Shape) -> Any:
            of = kind[1][key] if kind[0] in ("object", "tuple") else kind[1]
            return self.filled(of, value[key], called, inner, f"{path}/{key}")

        if isinstance(value, list):
            return [part(at, name, shape.element) for at in range(len(value))]
        return {key: part(key, key, shape.at(key)) for key in value}

    def derived(self, kind: str, value: dict[str, Any], open: Container[str]) -> dict[str, Any]:
        """Those of the `open` attributes that the catalogue can work out from the others."""
        found: dict[str, Any] = {}
        for name, form in offline().known_of(kind).items():
            given = {key: x for key, x in (value | found).items() if isinstance(x, str) and x}
            known = {**self._words(), "path": "/", **given}
            if name in open and fields_in(form) <= known.keys():
                is_one = isinstance(form, str)
                found[name] = form.format(**known) if is_one else [x.format(**known) for x in form]
        return found

    def _text(self, name: str, shape: Shape, path: str, index: int) -> str:
        if shape.choices:
            return shape.choices[index % len(shape.choices)]
        if shape.kind in ("number", "bool"):
            return json.dumps(self.value(shape.kind, name, shape, path, index))
        form = offline().form("cidr" if shape.kind == "cidr" else name.lower())
        # The items of a list share these, and differ by their index.
        number = int(seed_of(self.seed, path)[1:], 16)
        letters = (ascii_lowercase[(number // 26**at + index) % 26] for at in range(2))
        return form.format(
            **self._words(),
            mark=seed_of(self.seed, path, index),
            octet=(number + index) % 250,
            block=number // 250 % 250,
            digits=f"{number + index:012}",
            letters="".join(letters),
        )

    def _words(self) -> dict[str, str]:
        region = self.place.get("region", "")
        partitions = (x for start, x in offline().partitions.items() if region.startswith(start))
        places = {k: v for x in reversed(offline().clouds.values()) for k, v in x.place.items()}
        return {
            **places,
            **self.place,
            "account": self.inventions.account,
            "partition": next(partitions),
        }

    def _noted(self, text: str, name: str) -> str:
        if len(text) < _SHORTEST:
            return text
        self.inventions.seeds[text].add(self.seed)
        if self.resource:
            self.inventions.chosen[text] = {"arn": "arn", "id": self.resource}.get(name, "")
        return text


def fields_in(form: str | list[str]) -> set[str]:
    return {field for _, field, *_ in Formatter().parse("".join(form)) if field}


def conformed(kind: Any, given: Any) -> Any:
    """A value of the user's, as one of a provider's type. What it leaves out is null."""
    match kind, given:
        case "string", bool() | int() | float() | list() | dict():
            return json.dumps(given)
        case ["list" | "set", inner], list():
            return [conformed(inner, item) for item in given]
        case ["map", inner], dict():
            return {str(key): conformed(inner, item) for key, item in given.items()}
        case ["object", fields, *_], dict():
            return {key: conformed(inner, given.get(key)) for key, inner in fields.items()}
    return given
