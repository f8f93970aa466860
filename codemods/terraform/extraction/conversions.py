"""The code for a value that changes its type, or needs a default, on its way to the resource."""

from collections.abc import Callable

import hcl_rewrite as hcl
from codemods.catalogue import conversions
from codemods.catalogue.shapes import Convert, Kind
from codemods.terraform.extraction.code import bare, literal, operand, read
from codemods.terraform.extraction.conditions import Condition, choose, given
from codemods.terraform.extraction.presence import Term, is_set, may_be_empty, may_be_null
from codemods.terraform.origins import strings

_SCHEMES = ("https", "http")


def converted(term: Term, how: Convert, assumed: Condition) -> str:
    expression = term.expression.unwrapped
    if isinstance(expression, hcl.Literal):
        return literal(conversions.convert(expression.value, how))
    if how is Convert.MIDNIGHT:
        return f'"${{{bare(expression)}}}{conversions.MIDNIGHT}"'
    if how in (Convert.URL_HOST, Convert.URL_PROTOCOL):
        host, protocol = _url_parts(term)
        return host if how is Convert.URL_HOST else protocol
    on, off = (literal(conversions.convert(flag, how)) for flag in (True, False))
    return choose(given(is_set(term, Kind.FLAG), assumed), on, off)


def with_default(term: Term, make_default: Callable[[], str], if_empty: bool) -> str:
    if not may_be_null(term) and not (if_empty and may_be_empty(term)):
        return term.expression.text
    code, default = bare(term.expression), make_default()
    if default == '""':  # `coalesce` skips the empty string
        return choose((f"{operand(code)} != null",), code, default)
    return f"coalesce({code}, {default})"


def _url_parts(term: Term) -> tuple[str, str]:
    """The host and the protocol of a redirect, which may be a URL or a host name."""
    expression, code = term.expression.unwrapped, bare(term.expression)
    prefixes = [scheme + conversions.SCHEME_END for scheme in _SCHEMES]
    if isinstance(expression, hcl.Template) and isinstance(start := expression.parts[0], str):
        for scheme, prefix in zip(_SCHEMES, prefixes, strict=True):
            if code.startswith(f'"{prefix}'):
                host = read(code.replace(prefix, "", 1))
                return bare(host), literal(scheme)
        if not any(prefix.startswith(start[: len(prefix)]) for prefix in prefixes):
            return code, "null"
    if all(text and conversions.SCHEME_END not in text for text in strings(term.value)):
        return code, "null"
    host_code = f'trimprefix(trimprefix({code}, "{prefixes[0]}"), "{prefixes[1]}")'
    return host_code, f'try(regex("^(https?)://", {code})[0], null)'
