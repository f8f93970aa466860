"""What a file may import or spell, by its bytes. This only spares parsing, so it may say more."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from codemods.pulumi.spelling import as_class, camel

_GAP = rb"(?:\s|/\*(?:[^*]|\*(?!/))*+\*/|//[^\n]*+)*+"
_NAMED = rb"%b\(?%b[\"'`]([^\"'`\n$]*+(?:\$(?!\{)[^\"'`\n$]*+)*+)(\$|.\s*+\+)?" % (_GAP, _GAP)
# One for each word: a pattern that starts with plain text is searched for many times faster.
_IMPORTS = [re.compile(word + _NAMED) for word in (b"from", b"import", b"require")]
_ONLY_WORDS = bytes(x if bytes([x]).isalnum() or x in b"_$" else ord(" ") for x in range(256))
_LONGEST_WRITTEN_LINE = 500  # on average
_TELLING_LETTERS = 64  # of a name; a longer word may be encoded data
_MARKS_OF_TOOLS = (
    b'\nObject.defineProperty(exports, "__esModule"',
    b"\n//# sourceMappingURL=",
    b"__webpack_require__",
    b"__nccwpck_require__",
    b"__commonJS(",
    b"__toCommonJS(",
)


def specifiers(data: bytes) -> Iterator[tuple[str, bool]]:
    """Each with whether it is whole, and not just the start of one that is computed."""
    for pattern in _IMPORTS:
        for match in pattern.finditer(data):
            near = data[max(match.start() - 200, 0) : match.start()]
            _, is_line, before = near.rpartition(b"\n")
            if not ((is_line or match.start() <= 200) and before.lstrip().startswith(b"//")):
                yield match[1].decode(errors="replace"), not match[2]


def imports_pulumi(data: bytes) -> bool:
    """Its SDK, a provider's, or a library that is named for it."""
    return b"pulumi" in data and any("pulumi" in name for name, _ in specifiers(data))


def is_built(data: bytes) -> bool:
    """Whether JavaScript was written by a compiler, a bundler or a minifier."""
    is_minified = len(data) > _LONGEST_WRITTEN_LINE * (data.count(b"\n") + 20)
    return is_minified or any(mark in data for mark in _MARKS_OF_TOOLS)


@cache
def spellings(word: str) -> tuple[str, ...]:
    """One of the model's words, as it is and as TypeScript has it."""
    package = re.sub(r"^pulumi_(\w+)$", r"@pulumi/\1", word).replace("lambda_", "lambda")
    cased = re.sub(r"(?<=[a-z\d])_([a-z\d])", lambda match: match[1].upper(), package)
    return tuple(dict.fromkeys((word, cased)))


def spelled(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(each for word in words for each in spellings(word))


@lru_cache(maxsize=256)
def words_in(text: str) -> frozenset[str]:
    return frozenset(text.encode().translate(_ONLY_WORDS).decode().split())


def likely_in(words: frozenset[str], paths: Iterable[str]) -> list[str]:
    """Of paths such as `pulumi_aws.s3.Bucket`: by their last word, which starts their types too."""
    starts = set[str]().union(*map(_starts_of, words))
    return [path for path in paths if not starts.isdisjoint(_names_for(path))]


@lru_cache(maxsize=2**16)
def _starts_of(word: str) -> tuple[str, ...]:
    return tuple(word[: end + 1] for end in range(min(len(word), _TELLING_LETTERS)))


@cache
def _names_for(path: str) -> set[str]:
    name = path.rpartition(".")[2]
    return {each[:_TELLING_LETTERS] for each in (name, camel(name), as_class(name))}
