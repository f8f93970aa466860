"""One inline field: whether it counts as set, and the code for its converted value."""

import libcst as cst

from codemods.catalogue.s3 import values
from codemods.catalogue.s3.tree import Convert, Kind
from codemods.pulumi.declined import Declined
from codemods.python.reading.inference import FALSY, NOT_LITERAL, May, literal
from codemods.python.s3.conditions import ALWAYS, NEVER, Condition
from codemods.python.s3.inline import Inline, Reader
from codemods.python.writing.code import Binds, operand
from codemods.python.writing.imports import Imports
from codemods.python.writing.style import style_of

_PARAMETERS = {
    Convert.ENABLED_OR_DISABLED: "on",
    Convert.MIDNIGHT: "day",
    Convert.URL_HOST: "url",
    Convert.URL_PROTOCOL: "url",
}


class Fields:
    def __init__(self, reader: Reader, imports: Imports) -> None:
        self._reader = reader
        self._imports = imports
        self._string = style_of(reader.at.file).string

    def constant(self, value: object) -> str:
        return self._string(value) if isinstance(value, str) else repr(value)

    def is_set(self, inline: Inline | None, kind: Kind) -> Condition:
        """An Output can't be tested, and counts as set."""
        if inline is None:
            return NEVER
        if (known := inline.literal) is not NOT_LITERAL:
            return Condition.of(values.counts(known, kind))
        if kind is Kind.FLAG:
            self._require_boolean(inline)
            # A named flag is a switch that someone may turn, whatever it says today.
            is_testable = May.OUTPUT not in inline.may
            return Condition.of(self._reader.code(inline)) if is_testable else ALWAYS
        unset = May.NONE if kind is Kind.VALUE else FALSY
        return Condition.of(self._reader.code(inline)) if unset & inline.may else ALWAYS

    def with_default(self, inline: Inline, default: str) -> str:
        code = self._reader.code(inline)
        may_be_none = inline.literal is NOT_LITERAL and May.NONE in inline.may
        return f"{operand(code, Binds.OR)} or {default}" if may_be_none else code

    def converted(self, inline: Inline, how: Convert) -> str | None:
        if inline.path is None and (known := inline.literal) is not NOT_LITERAL:
            result = values.convert(known, how)
            return None if result is None else self._string(result)
        if how is Convert.ENABLED_OR_DISABLED:
            return self.status(inline, "Disabled")
        if how is Convert.ENABLED_OR_NULL:
            return self.status(inline, None)
        if how is not Convert.MIDNIGHT and (part := self._of_template(inline, how)):
            return part
        separator = self._string(values.SCHEME_END)
        template = {
            Convert.MIDNIGHT: f"{{0}} + {self._string(values.MIDNIGHT)}",
            Convert.URL_HOST: f"{{0}}.split({separator}, 1)[-1]",
            Convert.URL_PROTOCOL: f"{{0}}.split({separator})[0] if {separator} in {{0}} else None",
        }[how]
        return self._applied(inline, template, _PARAMETERS[how], Binds.ATOM)

    def status(self, flag: Inline, off: str | None) -> str:
        self._require_boolean(flag)
        template = f"{self._string('Enabled')} if {{0}} else {self.constant(off)}"
        return self._applied(flag, template, _PARAMETERS[Convert.ENABLED_OR_DISABLED], Binds.OR)

    def _applied(self, inline: Inline, template: str, parameter: str, least: Binds) -> str:
        code = self._reader.code(inline)
        if May.OUTPUT not in inline.may:
            return template.format(operand(code, least))
        output = f"{self._imports.name('pulumi.Output')}.from_input({code})"
        return f"{output}.apply(lambda {parameter}: {template.format(parameter)})"

    def _of_template(self, inline: Inline, how: Convert) -> str | None:
        """A part of a URL such as f"https://{host}"."""
        value = inline.values[0]
        match value.node:
            case cst.FormattedString([cst.FormattedStringText(text), *_]) if inline.path is None:
                scheme, found, _ = text.partition(values.SCHEME_END)
                if found and how is Convert.URL_PROTOCOL:
                    return self._string(scheme.lower())
                if found:
                    return self._reader.code(inline).replace(scheme + found, "", 1)
        return None

    @staticmethod
    def _require_boolean(flag: Inline) -> None:
        if May.TEXT in flag.may:
            raise Declined(
                f'`{flag.values[0].excerpt}` may be a string, and the provider reads "false" '
                "as off while Python doesn't. Make it a boolean, as with `config.get_bool`."
            )


def constant_of(inline: Inline | None) -> object:
    """The literal that a field holds, also by way of a named constant."""
    if inline is None or inline.may_be_absent:
        return NOT_LITERAL
    first, *others = (literal(value.resolved()) for value in inline.values)
    return first if all(other == first for other in others) else NOT_LITERAL
