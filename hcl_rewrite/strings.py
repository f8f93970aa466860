"""HCL's escapes, both ways."""

import re

_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", '"': '"', "\\": "\\"}
_ESCAPED = {ord(value): f"\\{letter}" for letter, value in _ESCAPES.items()}


def quote(text: str) -> str:
    """A string literal whose value is exactly `text`."""
    escaped = text.translate(_ESCAPED).replace("${", "$${").replace("%{", "%%{")
    return '"' + "".join(c if c.isprintable() else _code_point(c) for c in escaped) + '"'


def is_identifier(text: str) -> bool:
    return not text.startswith("-") and text.replace("-", "_").isidentifier()


def unescape(text: str, heredoc: bool = False) -> str:
    text = text.replace("$${", "${").replace("%%{", "%{")
    if heredoc or "\\" not in text:
        return text
    return re.sub(r"\\(u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}|.)", _unescaped, text)


def _unescaped(match: re.Match[str]) -> str:
    code = match[1]
    return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPES.get(code, match[0])


def _code_point(character: str) -> str:
    code = ord(character)
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
