"""Valid syntax that the grammar lacks is read, and faults in and beside it are still reported."""

import pytest

from codemods.engine.source import Source
from codemods.errors import FileError
from codemods.typescript.reading.syntax import Syntax

VALID = [
    'let x: import("./é").Stats[] = [];',
    'let x: import(\n"a"\n).B<string> = 1;',
    'const z = f<typeof import("fs")>();',
    'const z = y as import("a").b.C[];',
    'function f(x: keyof import("a").B) {}',
    "const q = sql<{ a: 1 }>`x`;",
    "const q = db.sql<A, B[]>`x ${a}`;",
    'export { default as k } from "./p.json" with { type: "json" };',
    'export * from "./p.json" with {\n  type: "json",\n}',
    'export * as a from "./p.json" assert { type: "json" };',
]
INVALID = [
    'let x: import("fs").Stats[ = [];',
    'let x: import("fs". = 1;',
    "const q = sql<{ a: 1 >`x`;",
    'export * from "./p.json" with { type: };',
    'export * from "./p.json" with { type: "json";',
]


@pytest.mark.parametrize("code", VALID)
def test_the_code_after_it_is_read(code):
    after = 'import("./b").then(g(1 as a.b.C));'
    file = Syntax(Source("index.ts", f"{code}\n{code}\n{after}\n"))
    assert [file.text[x.start : x.end] for x in file.module.children] == [code, code, after]
    assert file.nodes("import")[-1].start == file.text.index(after)


@pytest.mark.parametrize("code", VALID)
def test_a_fault_after_it_has_its_own_line(code):
    with pytest.raises(FileError, match=f"index.ts:{len(code.splitlines()) + 1}: syntax error"):
        Syntax(Source("index.ts", f"{code}\nconst = 1;\n"))


@pytest.mark.parametrize("code", INVALID)
def test_a_fault_in_it_is_reported(code):
    with pytest.raises(FileError, match="syntax error"):
        Syntax(Source("index.ts", f"{code}\n"))
