"""Refuses nesting that would overflow the stack of libcst's native parser."""

import re
from collections.abc import Iterator

from codemods.engine.errors import FileError
from codemods.engine.source import Source

MAX_BRACKETS = 60
MAX_INDENTS = 100
# Each operator, attribute, call, adjacent string or `elif` nests the tree one level deeper.
MAX_CHAIN = 1000

_TOKEN = re.compile(
    r"""
      \#[^\n]* | \\\n
    | (?P<newline> \n [ \t]* (?P<branch> elif\b )? )
    | (?P<prefix> \b (?i: [ft]r? | r[ft] ) )?
      (?P<string> \"\"\" (?: [^"\\] | \\. | "(?!"") )*+ \"\"\"
                | ''' (?: [^'\\] | \\. | '(?!'') )*+ '''
                | " (?: [^"\\\n] | \\. )*+ "
                | ' (?: [^'\\\n] | \\. )*+ ' )
    | (?P<open> [(\[{] ) | (?P<close> [)\]}] ) | (?P<separator> [,;] )
    | (?P<link> [-+*/%@&|^~.] | << | >> | \b (?: not|and|or|if|for|await|yield ) \b )
    | (?P<function> \b lambda \b )
    """,
    re.VERBOSE | re.DOTALL,
)
_FIELD = re.compile(r"\{\{|(\{[^}]*)")


def refuse_deep_nesting(source: Source) -> None:
    """Raise a FileError at the first place where the code nests past a limit."""
    chains = [0]  # The length of the current chain inside each open bracket.
    lambdas = 0  # Counted apart, as the commas of their parameters don't end the chain.
    branches: list[tuple[int, int]] = []  # For each indentation, its width and run of `elif`s.
    for offset, token in _tokens(source.text):
        kind = token.lastgroup
        if kind == "open":
            chains[-1] += 1
            chains.append(0)
        elif kind == "close" and len(chains) > 1:
            chains.pop()
        elif kind == "separator":
            chains[-1] = 0
        elif kind in ("link", "string"):
            chains[-1] += 1
        elif kind == "function":
            lambdas += 1
        elif kind == "newline" and len(chains) == 1:
            chains[0] = lambdas = 0
            _track_branches(branches, token)
        if len(chains) > MAX_BRACKETS + 1:
            problem = f"brackets nest more than {MAX_BRACKETS} deep"
        elif len(branches) > MAX_INDENTS:
            problem = f"blocks nest more than {MAX_INDENTS} deep"
        elif sum(chains) + lambdas + sum(run for _, run in branches) > MAX_CHAIN:
            problem = f"more than {MAX_CHAIN} operations or branches are chained"
        else:
            continue
        line = source.text.count("\n", 0, offset) + 1
        raise FileError(source.path, line, f"{problem}, which is past stackmend's limit")


def _tokens(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    for token in _TOKEN.finditer(text):
        yield token.start(), token
        if token["prefix"]:
            for field in filter(None, _FIELD.findall(token["string"])):
                closers = "}" * max(0, sum(map(field.count, "([{")) - sum(map(field.count, ")]")))
                for inner in _TOKEN.finditer(field + closers):
                    yield token.start(), inner


def _track_branches(branches: list[tuple[int, int]], newline: re.Match[str]) -> None:
    if newline.string[newline.end() : newline.end() + 1] in "\n#":
        return
    width = len(newline[0].removesuffix("elif"))
    run = 0
    while branches and branches[-1][0] >= width:
        _, run = branches.pop()
    branches.append((width, run + 1 if newline["branch"] else 0))
