"""What the tracer makes of JavaScript's expressions, held against Node."""

import json
import subprocess

import pytest

from codemods.engine.project import Project
from codemods.engine.settings import Settings
from codemods.engine.tree import WorkingTree
from codemods.pulumi.stacks import ANY_STACK
from codemods.typescript.program import TypeScriptProgram
from tests.support import engines

PRELUDE = """
const zones = ["b", "a"], size = { small: 1, large: 2, 3: "x" }, none = undefined, empty = "";
const rows = [{ id: "x", on: true }, { id: "y", on: false, tags: { team: "t" } }];
const hidden = process.env.HIDDEN;
function pick(kind) {
  switch (kind) {
    case "a":
    case "b":
      return "early";
    case "c":
      break;
    default:
      return "other";
  }
  return "late";
}
function perhaps(on) { if (on) return "yes"; }
function filled() {
  const all = [], byId = {};
  for (const row of rows) {
    if (!row.on) continue;
    all.push(row.id, "z");
    byId[row.id] = all.length;
  }
  return { all, byId };
}
function extend(tags) { tags.added = "1"; }
class Base {
  kind = "base";
  constructor(name) { this.name = name; this.early = this.title(); }
  title() { return `${this.kind}-${this.name}`; }
  get loud() { return this.name.toUpperCase(); }
}
class Heir extends Base {
  kind = "heir";
  constructor(name) { super(name + "!"); this.first(); this.second(); }
  title() { return "my-" + super.title(); }
  first() { this.step = "one"; this.seen = this.step; }
  second() { this.step = "two"; }
}
"""
# Each is an expression, or statements that return.
KNOWN = [
    "new Map(rows.map((row) => [row.id, row])).get('y').tags.team",
    "new Map([['a', 'b']]).get('c') ?? 'none'",
    "const all = new Map([['k', 'a']]); all.set('l', 'b'); all.set('k', 'c');"
    "return [...all.keys(), ...all.values()].join('');",
    "const all = new Set(); for (const x of zones) all.add(x); return [...all].join('');",
    "if (none ?? true) return 'a'; return 'b';",
    "if (rows[1].on ?? true) return 'a'; return 'b';",
    "let id = 'a'; rows[1].on ?? (id = 'b'); return id;",
    *("1 + 2 + 'q'", "'q' + 1 + 2", "`${7 / 7}${7 % 4}${2 * -3}`", "String(1_000) + 0x10"),
    *("empty || 'a'", "(empty ?? 'a') + 'b'", "none?.x.y ?? 'c'", "(0 && 'a') + 'b'"),
    *("[] ? 'a' : 'b'", "({}) && 'a'", "'0' ? 'a' : 'b'", "!!'false' ? 'a' : 'b'"),
    *("1 === '1' ? 'a' : 'b'", "null == none ? 'a' : 'b'", "null === none ? 'a' : 'b'"),
    *("typeof none + typeof zones + typeof pick", "'small' in size ? 'a' : 'b'"),
    *("'a.b.c'.replace('.', '-')", "'a.b.c'.replaceAll('.', '-')", "'A_b'.replace(/[^a-z]/g, '')"),
    *("'abcdef'.slice(-3, -1)", "'abcdef'.substring(4, 1)", "'abcdef'.substr(-3, 2)"),
    *("'7'.padStart(4, 'ab')", "'a/b/c'.split('/').pop()", "'a1b22c'.split(/\\d+/).join()"),
    *("'\\x61\\u{62}\\u0063\\\nd'", "' a '.trim().toUpperCase()", "'abc'.length + 'x'"),
    *("zones.join()", "[...zones].sort().join('')", "zones.concat('c', ['d']).join('')"),
    *("[...new Set([...zones, 'a'])].join('')", "zones.at(-1) + zones[0] + zones.indexOf('a')"),
    *("Object.keys(size).join('')", "Object.entries(size).map(([k, v]) => k + v).join('')"),
    *("rows.filter((x) => x.on).map((x, i) => x.id + i).join()", "rows.find((x) => !x.on).id"),
    *("rows.flatMap((x) => (x.on ? [] : [x.id, x.id])).join('')", "rows[0].tags?.team ?? 'no'"),
    *("['a', none, ''].filter(Boolean).join('-')", "['a', none, 'b'].join('-')"),
    *("rows.some((x) => x.on) && !rows.every((x) => x.on) ? 'a' : 'b'",),
    *("Array.from({ length: 3 }, (_, i) => i * 2).join('')", "[...Array(2).keys()].join('')"),
    *("Object.fromEntries(zones.map((x) => [x, x + x])).a", "['a', 'c', 'd'].map(pick).join()"),
    *("({ a: 'x', ...{ a: none } }).a ?? 'gone'", "({ ...size, ['sm' + 'all']: 'y' }).small"),
    *("({ a: 'x', ...(none && { a: 'y' }) }).a", "Object.assign({}, { a: 'x' }, { a: 'y' }).a"),
    *("perhaps(false) ?? 'no'", "filled().all.join('')", "((...all) => all.join(''))(...zones, 1)"),
    *("((a = 'x', b = a) => a + b)(none)", "((a = 'x') => a ?? 'null')(null)"),
    *("new Heir('n').title()", "new Heir('n').loud", "new Heir('n').seen + new Heir('n').step"),
    "const [, b = 'd', ...rest] = ['a']; return b;",
    "const { small: s, missing: { x = 'd' } = {}, ...rest } = size; return x + s + rest.large;",
    "let id = 'a'; id += 'b'; if (none) id = 'c'; id ||= 'd'; return id;",
    "let id; if (zones.length > 1) id = 'many'; else id = 'one'; return id;",
    "const tags = { a: { b: '1' } }; tags.a.b = '2'; return tags.a.b;",
    "const tags = { a: '1' }; delete tags.a; return tags.a ?? 'gone';",
    "const tags = { a: '1' }; const before = tags.a; tags.a = '2'; return before + tags.a;",
    "const all = []; for (let i = 4; i > 0; i -= 2) all.push(i); return all.join('');",
    "const all = []; for (const key in size) all.push(key); return all.join('');",
    "return later(); function later() { return 'hoisted'; }",
]
# The tracer may leave these open, but must not get them wrong.
HARD = [
    *("hidden ?? 'a'", "({ a: 'x', ...JSON.parse('{\"a\": \"y\"}') }).a", "`${0.5 + 0.25}`"),
    *("'ab'.replace(/(a)/, '$1$1')", "`${none}`", "`${[1, 2]}`", "1 == '1' ? 'a' : 'b'"),
    *("zones.reduce((all, x) => all + x, '')", "true + 1 + 'x'", "'😀x'.length + 'x'"),
    *("new Heir('n').early", "filled().byId.x + ''", "[10, 9].sort().join()", "'😀x'.slice(2)"),
    *("['a', 'b'].map(function (x) { return this + x; }, 't').join('')", "String(-7 % 2)"),
    *("({ id: 'a', title() { return this.id; } }).title()", "(255).toString(16)"),
    *("parseInt('12px') + ''", "Number('1_0') + ''", "new Map([['a', 'b']]).get('a')"),
    "const tags = {}; extend(tags); return tags.added ?? 'no';",
    "const a = { x: '1' }; const b = a; a.x = '2'; return b.x;",
    "const a = { x: '1' }; const b = a; b.x = '2'; return a.x;",
    "const all = [{ x: '1' }]; for (const a of all) a.x = '2'; return all[0].x;",
    "const all = [{ x: '1' }]; all.forEach((a) => { a.x = '2'; }); return all[0].x;",
    "const all = ['b', 'a']; all.sort(); return all[0];",
    "const all = ['a', 'b']; all.shift(); return all[0];",
    "const all = ['a', 'b']; all.length = 1; return all.join('');",
    "let id = ''; for (const x of zones) id += x; return id;",
    "const all = new Map(); all.set('k', []); all.get('k').push('a'); return all.get('k').join();",
    "const all = new Map([['k', 'a']]); all.delete('k'); return all.get('k') ?? 'none';",
    "let n = 0; const next = () => `q${n++}`; next(); return next();",
    "let id = 'a'; const set = () => { id = 'b'; }; set(); return id;",
    "let id = 'a'; const get = () => id; id = 'b'; return get();",
    "const all = []; for (const x of ['a', 'b', 'c']) { if (x === 'b') break; all.push(x); }"
    "return all.join('');",
    "for (const x of zones) { if (x === 'a') return x; } return 'none';",
    "let i = 0; while (i < 2) i++; return `q${i}`;",
    "try { JSON.parse('{'); return 'a'; } catch { return 'b'; }",
    "let id = 'a'; try { JSON.parse('{'); id = 'b'; } catch {} return id;",
    "const one = new Base('a'); one.name = 'b'; return one.title();",
]


def call_of(code):
    return f"(() => {{ {code} }})()" if code.endswith((";", "}")) and "return " in code else code


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    """By its code: the text that the tracer finds, and the one that Node does."""
    root, cases = tmp_path_factory.mktemp("values"), KNOWN + HARD
    calls = "".join(f"new aws.sqs.Queue({call_of(each)});\n" for each in cases)
    (root / "Pulumi.yaml").write_text("name: shop\nruntime: nodejs\n")
    (root / "index.js").write_text(f'const aws = require("@pulumi/aws");{PRELUDE}{calls}')
    program = TypeScriptProgram(Project(WorkingTree(root), Settings(root)), "")
    traced = [x.name_argument.text for x in program.inventory(ANY_STACK, frozenset()).instances]
    printing = "const aws = { sqs: { Queue: function (x) { console.log(JSON.stringify(x)); } } };"
    script = (printing + PRELUDE + calls).encode()
    printed = subprocess.run([engines.node()], input=script, capture_output=True, check=True).stdout
    real = map(json.loads, printed.splitlines())
    return dict(zip(cases, zip(traced, real, strict=True), strict=True))


@pytest.mark.engines
@pytest.mark.parametrize("code", KNOWN)
def test_the_tracer_gets_what_node_does(code, answers):
    traced, real = answers[code]
    assert traced == real


@pytest.mark.engines
@pytest.mark.parametrize("code", HARD)
def test_the_tracer_claims_nothing_else(code, answers):
    traced, real = answers[code]
    assert traced in (None, real)
