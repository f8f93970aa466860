"""What Python's own tokenizer and parser can tell, at a tenth of libcst's cost.

They rule most files out, and refuse one that would exhaust libcst's stack or memory.
"""

import ast
import io
import tokenize
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from symtable import symtable
from typing import TypeVar

from codemods.engine.source import Source
from codemods.errors import FileError

T = TypeVar("T")
MAX_MEGABYTES = 1
MAX_BRACKETS = 100
MAX_INDENTS = 100
# Each operator, attribute, call, adjacent string or `elif` nests the tree one level deeper.
MAX_CHAIN = 1000
MUTATORS = frozenset(
    {
        *(
            "append",
            "extend",
            "insert",
            "pop",
            "popitem",
            "remove",
            "clear",
            "update",
            "setdefault",
        ),
        *("sort", "reverse", "discard"),
    }
)

_NOT_PROVIDERS = ("pulumi_policy.", "pulumi_esc_sdk.")
_NOT_RESOURCES = ("Args", "ArgsDict", "Opts", "Options", "Result", "Error")
_OPENERS, _CLOSERS = frozenset("([{"), frozenset(")]}")
_LINKS = frozenset(
    {*"+-*/%@&|^~.", "**", "//", "<<", ">>", "not", "and", "or", "if", "for", "await", "yield"}
)


def native_tree(text: str) -> ast.Module | None:
    """None where the syntax is bad, or newer than the interpreter."""
    tree = _quietly(lambda: ast.parse(text))
    return None if isinstance(tree, Exception) else tree


@lru_cache(maxsize=4096)
def native_error(text: str) -> Exception | None:
    """Spares the cost of building a tree for us."""
    table = _quietly(lambda: symtable(text, "<program>", "exec"))
    return table if isinstance(table, Exception) else None


def compile_error(text: str) -> Exception | None:
    """Slower, but it also finds a keyword that is given twice."""
    code = _quietly(lambda: compile(text, "<program>", "exec", dont_inherit=True))
    return code if isinstance(code, Exception) else None


@lru_cache(maxsize=64)
def may_pass(text: str, classes: tuple[str, ...], keywords: tuple[str, ...]) -> bool:
    """Whether a call of one of the classes may be given one of the keywords."""
    if (tree := native_tree(text)) is None:
        return True
    return any(_may_pass(node, classes, (None, "args", *keywords)) for node in ast.walk(tree))


def _may_pass(node: ast.AST, classes: tuple[str, ...], keywords: tuple[str | None, ...]) -> bool:
    match node:
        case ast.Call(function, args, named) if last_word(function) in classes:
            return len(args) > 1 or any(each.arg in keywords for each in named)
        case ast.ClassDef(bases=bases):
            return any(last_word(base) in classes for base in bases)
        case ast.alias(name, str()):  # Under another name, any call may be one.
            return name in classes
        case ast.Assign(value=value) | ast.AnnAssign(value=value) | ast.NamedExpr(value=value):
            return last_word(value) in classes
    return False


def is_resource_class(name: str) -> bool:
    """By a library's dotted path."""
    *modules, last = name.split(".")
    is_class = last[:1].isupper() and not last.endswith(_NOT_RESOURCES)
    is_class |= name.startswith("pulumi_aws.ec2.") and last.endswith("Options")  # `VpcDhcpOptions`
    is_nested = any(module[:1].isupper() or module == "outputs" for module in modules)
    is_core = name.startswith("pulumi.") and last.endswith(("Resource", "StackReference"))
    return is_core or (is_class and is_providers(name) and not is_nested)


def is_providers(name: str) -> bool:
    return name.startswith(("pulumi_", "pulumiverse_")) and not name.startswith(_NOT_PROVIDERS)


def last_word(node: ast.AST | None) -> str:
    return getattr(node, "attr", "") or getattr(node, "id", "")


def _quietly(parse: Callable[[], T]) -> T | Exception:
    try:
        with warnings.catch_warnings(action="ignore"):
            return parse()
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return error


def is_too_large(source: Source) -> bool:
    return len(source.text) > MAX_MEGABYTES * 2**20


def refuse_past_limits(source: Source) -> None:
    """Raise a FileError at the first place where the code is past a limit."""
    too_large = None, f"the file is larger than {MAX_MEGABYTES} MB"
    for line, problem in [too_large] if is_too_large(source) else _too_deep(source.text):
        raise FileError(source.path, line, f"{problem}, which is past stackmend's limit")


def _too_deep(code: str) -> Iterator[tuple[int, str]]:
    """Each line where an upper bound on the depth of the tree is past a limit, and which."""
    chains = [0]  # The length of the current chain inside each open bracket.
    lambdas = 0  # Counted apart, as the commas of their parameters don't end a chain.
    branches = [0]  # The current run of `elif`s in each open block.
    starts_statement = True
    for line, kind, text in _tokens(code):
        if kind == tokenize.INDENT:
            branches.append(0)
        elif kind == tokenize.DEDENT:
            branches.pop()
        elif kind == tokenize.NEWLINE:
            chains[-1] = lambdas = 0
            starts_statement = True
        elif kind not in (tokenize.NL, tokenize.COMMENT):
            if starts_statement and text != "else":
                branches[-1] = branches[-1] + 1 if text == "elif" else 0
            starts_statement = False
            chains[-1] += kind == tokenize.STRING or text in _LINKS or text in _OPENERS
            lambdas += text == "lambda"
            if text in _OPENERS:
                chains.append(0)
            elif text in _CLOSERS and len(chains) > 1:
                chains.pop()
            elif text in (",", ";"):
                chains[-1] = 0
        if len(chains) > MAX_BRACKETS + 1:
            yield line, f"brackets nest more than {MAX_BRACKETS} deep"
        if len(branches) > MAX_INDENTS + 1:
            yield line, f"blocks nest more than {MAX_INDENTS} deep"
        if sum(chains) + lambdas + sum(branches) > MAX_CHAIN:
            yield line, f"more than {MAX_CHAIN} operations or branches are chained"


def _tokens(text: str) -> Iterator[tuple[int, int, str]]:
    """Line, kind and text, up to the first bad token, which the parser then reports."""
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            line, name = token.start[0], tokenize.tok_name[token.type]
            if name.endswith("STRING_START"):
                yield line, tokenize.STRING, ""
            elif not name.endswith("STRING_MIDDLE"):
                yield line, token.type, token.string
            if token.type == tokenize.STRING:
                yield from ((line, tokenize.OP, word) for word in _field_words(token.string))


def _field_words(string: str) -> Iterator[str]:
    """Python 3.11 gives an f-string as one token, though its fields are code."""
    prefix = string[: string.index(string[-1])].lower()
    for piece in string.split("}") if "f" in prefix else ():
        field = piece[piece.find("{") :] if "{" in piece else ""
        words = "".join(char if char.isalnum() else f" {char} " for char in field).split()
        yield from (char * 2 if char in ("<", ">") else char for char in words)
        yield from ")" * (sum(map(field.count, _OPENERS)) - sum(map(field.count, _CLOSERS)))
