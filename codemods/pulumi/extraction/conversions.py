"""One inline field: whether it counts as set, and the code for its converted value."""

from collections.abc import Callable
from dataclasses import replace

from codemods.catalogue import conversions
from codemods.catalogue.shapes import Convert, Kind
from codemods.engine.findings import Declined
from codemods.pulumi import new_code as new
from codemods.pulumi.blocks import BlockReader, Inline
from codemods.pulumi.dialect import Dialect
from codemods.pulumi.expressions import FALSY, UNREAD, May
from codemods.pulumi.new_code import ALWAYS, NEVER, Condition, Constant, NewCode


def is_set(inline: Inline | None, kind: Kind, reader: BlockReader) -> Condition:
    """An Output can't be tested, and counts as set."""
    if inline is None:
        return NEVER
    if inline.condition != ALWAYS:
        return inline.condition & is_set(replace(inline, condition=ALWAYS), kind, reader)
    if (known := inline.literal) is not UNREAD:
        return Condition.of(conversions.counts(known, kind))
    if kind is Kind.FLAG:
        _require_boolean(inline, reader.dialect)
        # A named flag is a switch that someone may turn, whatever it says today.
        return ALWAYS if May.OUTPUT in inline.may else Condition.of(inline.code)
    if kind is Kind.MAP:
        return reader.has_entries(inline.code, inline.may, is_map=True)
    unset = May.NONE if kind is Kind.VALUE else FALSY
    return Condition.of(inline.code) if unset & inline.may else ALWAYS


def is_given(inline: Inline | None, reader: BlockReader) -> Condition:
    """Like `is_set`, but a value of which nothing is known is taken to be there."""
    if inline and May.OUTPUT in inline.may:
        return inline.condition
    return is_set(inline, Kind.VALUE, reader)


def converted(inline: Inline, how: Convert, dialect: Dialect) -> NewCode | None:
    if inline.path is None and (known := inline.literal) is not UNREAD:
        result = conversions.convert(known, how)
        return None if result is None else Constant(result)
    if how in (Convert.ENABLED_OR_DISABLED, Convert.ENABLED_OR_NULL):
        return status(inline, conversions.convert(False, how), dialect)
    if how is Convert.MIDNIGHT:
        return _applied(inline, "day", lambda day: new.Suffixed(day, conversions.MIDNIGHT))
    url, wants_scheme = inline.values[0], how is Convert.URL_PROTOCOL
    scheme, found, _ = url.opening.partition(conversions.SCHEME_END)
    if found and inline.path is None:
        host = new.Verbatim(url.code.replace(scheme + found, "", 1))
        return Constant(scheme.lower()) if wants_scheme else host
    return _applied(inline, "url", lambda text: new.Cut(text, conversions.SCHEME_END, wants_scheme))


def status(flag: Inline, off: str | None, dialect: Dialect) -> NewCode:
    _require_boolean(flag, dialect)
    return _applied(flag, "on", lambda on: new.Ternary(on, Constant("Enabled"), Constant(off)))


def _applied(inline: Inline, parameter: str, body: Callable[[NewCode], NewCode]) -> NewCode:
    if May.OUTPUT not in inline.may:
        return body(inline.code)
    return new.Applied(inline.code, parameter, body(new.Verbatim(parameter)))


def _require_boolean(flag: Inline, dialect: Dialect) -> None:
    if May.TEXT in flag.may:
        raise Declined(
            f'`{flag.values[0].excerpt}` may be a string, and the provider reads "false" '
            f"as off while {dialect.language} doesn't. "
            + dialect.worded("Make it a boolean, as with `config.get_bool`.")
        )
