"""A module being written, and the many ways in which it can come by a value."""

import json
from collections import Counter

from tests.generated.code import Code, arguments, block, literal, type_of

ECHO = 'variable "value" {}\n\noutput "value" {\n  value = var.value\n}\n'
WAYS = ["literal", "variable"] * 4 + ["local", "attribute", "key", "if", "late", "echo"]


class Draft:
    """`is_called`: its inputs come from another module, which may know them only at apply."""

    def __init__(self, chance, prefix, *, is_called, is_tofu):
        self.chance = chance
        self.prefix = prefix  # keeps the names of its live objects apart from other cases'
        self.is_called = is_called
        self.is_tofu = is_tofu
        self.blocks = []  # each with the side that has it: "base", "new", or None for both
        self.locals = {}
        self.variables = []
        self.inputs = {}
        self.in_caller = []
        self.files = {}
        self.unemulated = []  # blocks that moto can't create
        self.renamable = []
        self.aws = None  # a constraint on the provider, where a trap needs its own
        self._counts = Counter()

    def one_of(self, *options):
        return self.chance.choice(options)

    def maybe(self, share=0.5):
        return self.chance.random() < share

    def name(self, stem):
        self._counts[stem] += 1
        return f"{stem}_{self._counts[stem]}"

    def add(self, header, *items, side=None):
        self.blocks.append((side, block(header, *items)))

    def output(self, code):
        self.add(f'output "{self.name("result")}"', f"value = {code}")

    def local(self, code, stem="value"):
        self.locals[name := self.name(stem)] = code
        return f"local.{name}"

    def echo(self, code):
        """The same value, by way of a child module's input and output."""
        self.files["echo/main.tf"] = ECHO
        self.add(f'module "{(name := self.name("echo"))}"', 'source = "./echo"', f"value = {code}")
        return f"module.{name}.value"

    def variable(self, given, stem="input", **settings):
        name = self.name(stem)
        settings = {key: code for key, code in settings.items() if code}
        self.variables.append(block(f'variable "{name}"', arguments(settings)))
        if given:
            self.inputs[name] = given
        return f"var.{name}"

    def spell(self, value, others=(), *, known=False, secret=False):
        """Code for a value. `others` are what it might have been.

        Unless it must be `known`, a plan may not know it; if it may be `secret`, it may be marked
        sensitive.
        """
        others = [value, *others]
        other, kind = self.chance.choice(others), type_of(others)
        is_plain = kind in ("string", "number", "bool")
        match self.one_of(*WAYS):
            case "variable":
                return self._through_variable(value, other, kind, known, secret)
            case "attribute":
                return self._through_attribute(value, other, kind, known)
            case "key":
                return self._through_key(value, other, known)
            case "local":
                return self.local(self.spell(value, others, known=known, secret=secret))
            case "echo" if self.maybe(0.3):
                return self.echo(self.spell(value, others, known=known))
            case "if" if is_plain:
                holds, code = self.maybe(), self.spell(value, others, known=known, secret=secret)
                first, second = (code, literal(other))[:: 1 if holds else -1]
                return f"({self.condition(holds, known=known)} ? {first} : {second})"
            case "late" if not known:
                return literal(value, lambda leaf: self._late(leaf, self._add_to_both))
        return literal(value)

    def condition(self, holds, *, known=True):
        match self.chance.randrange(10):
            case 0:
                return f"!{self.spell(not holds, [holds], known=known)}"
            case 1:
                return f'({self.spell("on" if holds else "", ["on", ""], known=known)} != "")'
            case 2:
                return f"({self.spell('on' if holds else None, ['on'], known=known)} != null)"
            case 3:
                return f"(length({self.spell(['on'] * holds, [['on'], []], known=known)}) > 0)"
            case 4:
                sides = [self.spell(each, [not each], known=known) for each in (holds, True)]
                return f"({' && '.join(sides)})"
        return self.spell(holds, [not holds], known=known)

    def passed(self, value, *, known):
        """A value as a tfvars file or a caller gives it."""
        if known or not self.is_called or self.maybe(0.6):
            return literal(value)
        return literal(value, lambda leaf: self._late(leaf, self.in_caller.append))

    def _through_variable(self, value, other, kind, known, secret):
        settings = {"type": self.one_of(kind, kind, kind, "any", None)}
        if secret and self.maybe(0.25):
            settings["sensitive"] = "true"
        given = self.passed(value, known=known)
        if settings["type"] in ("bool", "number") and value is not None and self.maybe(0.2):
            given = json.dumps(json.dumps(value))
        match self.chance.randrange(5):
            case 0:
                return self.variable(given, **settings)
            case 1:
                return self.variable(None, **settings, default=literal(value))
            case 2 if value is not None:
                return self.variable("null", **settings, default=literal(value), nullable="false")
        return self.variable(given, **settings, default=literal(other))

    def _through_attribute(self, value, other, kind, known):
        is_given = self.maybe() and value is not None
        default = other if is_given else value
        optional = kind if default is None else f"{kind}, {literal(default)}"
        given = self.passed({"it": value}, known=known) if is_given else None
        kind = f"object({{ it = optional({optional}) }})"
        return f"{self.variable(given, 'options', type=kind, default='{}')}.it"

    def _through_key(self, value, other, known):
        is_given = self.maybe(0.7)
        given = self.passed({"it": value}, known=known) if is_given else None
        table = self.variable(given, "settings", type="any", default="{}")
        default = literal(other if is_given else value)
        return self.one_of(f"try({table}.it, {default})", f'lookup({table}, "it", {default})')

    def _late(self, leaf, add):
        """The output of a `terraform_data` is unknown until it is applied."""
        if leaf is None or self.maybe(0.3):
            return json.dumps(leaf)
        name = self.name("late")
        add(block(f'resource "terraform_data" "{name}"', f"input = {json.dumps(leaf)}"))
        return f"terraform_data.{name}.output"

    def _add_to_both(self, text):
        self.blocks.append((None, text))


def template(*parts):
    """A string of text and `Code`."""
    return '"' + "".join(f"${{{x.text}}}" if isinstance(x, Code) else x for x in parts) + '"'
