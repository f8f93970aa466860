"""What `deleteBeforeReplace` on a grant reaches, by our reading and by the real SDK's."""

import posixpath
from textwrap import dedent

import pytest

from tests.support.cli import findings, write_tree
from tests.support.node import recorded

HEAD = """\
import * as aws from "@pulumi/aws";
import * as gcp from "@pulumi/gcp";
import * as pulumi from "@pulumi/pulumi";

"""
PROJECT = {"Pulumi.yaml": "name: a\nruntime: nodejs\n"}
GRANT = 'new gcp.storage.BucketIAMMember("grant", { bucket: "b", role: "r", member: "m" })'


def box(body="", members=""):
    return (
        "class Box extends pulumi.ComponentResource {\n"
        "  constructor(value?: any, opts?: any) {\n"
        f'    super("a:b:Box", "box", {{ value }}, opts);\n    {body}\n  }}\n  {members}\n}}\n'
    )


def holder(members=""):
    body = "this.held = GRANT; this.registerOutputs({ id: this.held.id });"
    return box(body, f"held: any;\n{members}")


# In each, DISK(x) is a resource with x as an input, and AFTER(x) one with x as its options.
REACHED = {
    "direct": "DISK(GRANT.bucket)",
    "variable": "const g = GRANT; const b = g.bucket; DISK(b)",
    "assigned later": "let g; if (pulumi.getStack()) g = GRANT; DISK(g?.bucket)",
    "assigned if missing": "let g; g ??= GRANT; DISK(g!.bucket as any)",
    "fallback": "const g = GRANT; DISK((g && g.id) ?? 'a')",
    "choice": "const g = GRANT; DISK(g ? g['id'] : 'a')",
    "destructured": "const { bucket } = GRANT; DISK(bucket)",
    "destructured and renamed": "const { a: { id: b } } = { a: GRANT }; DISK(b)",
    "destructured later": "let id; ({ id } = GRANT); DISK(id)",
    "the rest": "const { a, ...rest } = { a: 1, b: GRANT }; DISK(rest.b.id)",
    "the other items": "const [, ...rest] = [1, GRANT]; DISK(rest[0].id)",
    "a pattern's default": "const { g = GRANT } = {} as any; DISK(g.id)",
    "shorthand": "const zone = GRANT.id; new gcp.compute.Disk('user', { zone })",
    "spread": "const more = { zone: GRANT.id }; new gcp.compute.Disk('user', { ...more })",
    "spread list": "const gs = [GRANT]; DISK([1, ...gs][1].id)",
    "apply": "DISK(GRANT.etag.apply(() => 'b'))",
    "lifted": "DISK(GRANT.etag.length.apply(String))",
    "closure": "const g = GRANT; DISK(pulumi.output(1).apply(() => g.bucket))",
    "callback": "const g = GRANT; function f() { return g.id } DISK(pulumi.output(1).apply(f))",
    "all": "DISK(pulumi.all(['a', GRANT.id]).apply(([a]) => a))",
    "an item of all": "DISK(pulumi.all({ a: 'a', b: GRANT.id }).a)",
    "interpolate": "DISK(pulumi.interpolate`a-${GRANT.id}`)",
    "json": "DISK(pulumi.jsonStringify({ a: [GRANT.id] }))",
    "promise": "DISK(Promise.resolve(GRANT).then((g) => g.id))",
    "await": "async function f() { return GRANT } DISK((await f()).id)",
    "filled": "const d: any = {}; d['a'] = GRANT; for (const g of Object.values(d)) DISK(g.id)",
    "nested": "const d: any = {}; (d.a ??= []).push(GRANT); DISK(d.a[0].id)",
    "Map": "const d = new Map(); d.set('a', GRANT); DISK(d.get('a').id)",
    "Map of lists": "const d = new Map([[1, []]]); d.get(1).push(GRANT); DISK(d.get(1)[0].id)",
    "Set": "new Set([GRANT]).forEach((g) => DISK(g.id))",
    "Object.assign": "const d: any = {}; Object.assign(d, { a: GRANT }); DISK(d.a.id)",
    "second name": "const a = []; const b = a; b.push(GRANT); DISK(a[0].id)",
    "in an object": "const a = []; const o = { a }; o.a.push(GRANT); DISK(a[0].id)",
    "reversed": "const a = [GRANT, 1]; a.reverse(); DISK(a[1].id)",
    "caller's list": "function f(into) { into.push(GRANT) } const a = []; f(a); DISK(a[0].id)",
    "caller's list, destructured": "const f = ({ a }) => a.push(GRANT);\n"
    "const a = []; f({ a }); DISK(a[0].id)",
    "map": "const gs = [1].map(() => GRANT); gs.map((g) => g.id).forEach((id) => DISK(id))",
    "named callback": "function f(g) { DISK(g.id) } [GRANT].forEach(f)",
    "find": "DISK([GRANT].filter(Boolean).find((g) => g).id)",
    "reduce": "DISK([GRANT].reduce((all, g) => ({ ...all, a: g }), {}).a.id)",
    "reduce in place": "DISK([1].reduce((all) => { all.a = GRANT; return all }, {}).a.id)",
    "a copy": "DISK(Object.fromEntries(Object.entries({ a: GRANT }).filter(([, x]) => x)).a.id)",
    "entries": "Object.entries({ a: GRANT }).map(([, g]) => DISK(g.id))",
    "return": "function f() { return [1, GRANT] } const [, g] = f(); DISK(g.id)",
    "called at once": "DISK((() => GRANT)().id)",
    "yield": "function* f() { yield GRANT } for (const g of f()) DISK(g.id)",
    "parameter": "const f = (g) => DISK(g.id); f(GRANT)",
    "destructured parameter": "function f({ g: { id } }) { DISK(id) } f({ g: GRANT })",
    "default": "function f(g = GRANT) { DISK(g.id) } f()",
    "rest parameter": "function f(a, ...gs) { DISK(gs[1].id) } f(1, 2, GRANT)",
    "spread arguments": "function f(a, b) { DISK(b.id) } f(...[1, GRANT])",
    "a function that is passed": "function f(make) { DISK(make().id) } f(() => GRANT)",
    "an object's method": "const o = { f() { return GRANT } }; DISK(o.f().id)",
    "twice through": """
        const inner = (x) => x;
        const outer = (x) => inner(x);
        const g = GRANT;
        outer(g);
        DISK(outer(g).id);
        outer(g);""",
    "whole in apply": "pulumi.output(GRANT).apply((g) => DISK(g.id))",
    "attribute": holder() + "DISK(new Box().held.id)",
    "field": box(members="held = GRANT;") + "const { held } = new Box(); DISK(held.id)",
    "private field": box("DISK(this.#held.id)", "#held = GRANT;") + "new Box()",
    "static field": "class A { static held = GRANT } DISK(A.held.id)",
    "attribute of an item": holder() + "for (const box of [new Box()]) DISK(box.held.id)",
    "computed attribute": holder() + "const key = 'held'; DISK(new Box()[key].id)",
    "this, destructured": holder("f() { const { held } = this; DISK(held.id) }") + "new Box().f()",
    "subclass": holder() + "class B extends Box { f() { DISK(this.held.id) } } new B().f()",
    "getter": holder("get b() { return this.held.id }") + "DISK(new Box().b)",
    "method": holder("b() { return this.held.id }") + "DISK(new Box().b())",
    "setter": "class A { set g(g) { DISK(g.id) } } new A().g = GRANT",
    "a method like a set's": "[{ add(g) { DISK(g.id) } }].forEach((x) => x.add(GRANT))",
    "builder": holder("a() { return this } b() { return this.held }")
    + "DISK(new Box().a().b().id)",
    "overridden": "class A { f(x) {} g() { this.f(GRANT) } }\n"
    "class B extends A { f(x) { DISK(x.id) } } new B().g()",
    "set from outside": box() + "const box = new Box(); box.extra = GRANT; DISK(box.extra.id)",
    "inside a component": box("DISK(value)") + "new Box(GRANT.id)",
    "inherited constructor": box("DISK(value)") + "class B extends Box {} new B(GRANT.id)",
    "parameter property": """
        class Args {
          constructor(private key: any) {}
          make() { DISK(this.key) }
        }
        new Args(GRANT.id).make()""",
    "own resource": """
        class Args { constructor(public key: any) {} }
        class Own extends pulumi.CustomResource {
          constructor(name, args) { super("a:b:Own", name, { ...args }) }
        }
        new Own("user", new Args(GRANT.id))""",
    "look-up": "DISK(gcp.storage.getBucketOutput({ name: GRANT.bucket }).name)",
    "look-up that waits": "const dependsOn = [GRANT];\n"
    "DISK(gcp.storage.getBucketOutput({ name: 'b' }, { dependsOn }).name)",
    "provider": "new gcp.Provider('user', { project: GRANT.bucket })",
    "deletedWith": "AFTER({ deletedWith: GRANT })",
    "replaceWith": "AFTER(pulumi.mergeOptions({}, { replaceWith: [GRANT] }))",
    "option set later": "const o: any = {}; o.deletedWith = GRANT; AFTER(o)",
}
UNTOUCHED = {
    "unused": "const g = GRANT; DISK('b')",
    "tested": "const g = GRANT; if (g && !g.id) throw Error(); DISK(g ? 'a' : typeof g)",
    "dependsOn": "AFTER({ dependsOn: [GRANT] })",
    "merged": "const gs = []; gs.push(GRANT);\n"
    "AFTER(pulumi.mergeOptions({ protect: true }, { dependsOn: gs }))",
    "spread options": "const more = { dependsOn: [GRANT] }; AFTER({ ...more, protect: true })",
    "pushed option": "const o = { dependsOn: [] }; o.dependsOn.push(GRANT); AFTER(o)",
    "mapped": "const gs = [1].map(() => GRANT); AFTER({ dependsOn: [...gs].filter(Boolean) })",
    "through a function": "function f(dependsOn) { AFTER({ dependsOn }) } f([GRANT])",
    "parent": "AFTER({ parent: GRANT })",
    "log": "const g = GRANT; g.id.apply(console.log); pulumi.log.info('made', g); DISK('b')",
    "plain value in apply": "GRANT.bucket.apply((name) => { DISK(name) })",
    "plain values in all": "pulumi.all([GRANT.bucket]).apply(([name]) => { DISK(name) })",
    "counted": "const gs = [GRANT]; DISK(`${gs.length}`)",
    "another item": "const d = { a: GRANT, b: 'b' }; DISK(d['b'])",
    "another item of a copy": "const all = { a: GRANT, b: 'b' };\n"
    "DISK(Object.fromEntries(Object.entries(all).filter(([, x]) => x)).b)",
    "another result": "function f() { return { b: 'b', g: GRANT } } const { b } = f(); DISK(b)",
    "another call": "const f = (x) => x; f(GRANT); DISK(f('b'))",
    "forEach": "[1].forEach(() => GRANT); DISK('b')",
    "component's output": holder() + "AFTER({ dependsOn: [new Box().held] })",
    "component's input": box("AFTER({ parent: this })") + "new Box(GRANT.id)",
    "component's options": box("AFTER(opts)") + "new Box(1, { dependsOn: [GRANT] })",
    "component's other output": holder("b = 'b';") + "DISK(new Box().b)",
    "builder's other field": holder("b = 'b'; a() { return this } c() { return this }")
    + "DISK(new Box().a().c().b)",
    "another class": holder() + "class C { held = 'b' } new Box(); DISK(new C().held)",
}


def spelled(code, prefix=""):
    helpers = {"DISK(": "{{ zone: {} }}", "AFTER(": "{{}}, {}"}
    for short, arguments in helpers.items():
        while short in code:
            start = end = code.index(short) + len(short)
            while code[start:end].count("(") != code[start:end].count(")") or code[end] != ")":
                end += 1
            made = f"new gcp.compute.Disk('user', {arguments.format(code[start:end])}"
            code = code[: start - len(short)] + made + code[end:]
    code = code.replace("GRANT", GRANT).replace("'user'", '"user"')
    for name in ("grant", "user", "box"):
        code = code.replace(f'"{name}"', repr(prefix + name))
    return dedent(code).strip() + "\n"


def verdict(folder, files):
    write_tree(
        folder, {name: HEAD * name.endswith(".ts") + spelled(x) for name, x in files.items()}
    )
    [finding] = findings(folder, "--select", "pulumi-iam")
    return finding["fix"], finding["reason"]


@pytest.mark.parametrize("name", REACHED)
def test_a_reader_makes_the_fix_unsafe(name, tmp_path):
    fix, reason = verdict(tmp_path, PROJECT | {"index.ts": REACHED[name]})
    assert fix == "unsafe" and "deletes that resource first" in reason


@pytest.mark.parametrize("name", UNTOUCHED)
def test_what_only_waits_keeps_it_safe(name, tmp_path):
    assert verdict(tmp_path, PROJECT | {"index.ts": UNTOUCHED[name]}) == ("safe", None)


@pytest.mark.engines
def test_the_sdk_registers_a_dependent_input_in_just_those_cases(tmp_path):
    cases = REACHED | UNTOUCHED
    bodies = (spelled(code, f"{name} ") for name, code in cases.items())
    program = HEAD + "".join(f"(async () => {{\n{body}}})();\n" for body in bodies)
    recording = recorded(write_tree(tmp_path, PROJECT | {"index.ts": program}))
    made = {each.name: each for each in recording.resources}

    def is_reached(name):
        user, grant = made[f"{name} user"], made[f"{name} grant"].urn
        named = [user.options.get("deleted_with"), *user.options.get("replace_with", ())]
        by_input = grant in user.dependencies and grant not in user.options.get("depends_on", ())
        return by_input or grant in named

    assert set(filter(is_reached, cases)) == set(REACHED)


@pytest.mark.parametrize(
    ("code", "fix"),
    [
        ("new aws.ssm.Parameter('p', { type: 'String', value: GRANT.id })", "safe"),
        ("new aws.ssm.Parameter('p', { type: 'String', name: GRANT.id })", "unsafe"),
        ("new aws.ssm.Parameter('p', { value: GRANT.id }, { replaceOnChanges: ['*'] })", "unsafe"),
        ("AFTER({ transforms: [({ props }) => ({ props: { zone: GRANT.id } })] })", "unsafe"),
        ("AFTER({ transformations: [(x) => { x.props.zone = GRANT.id }] })", "unsafe"),
        ("new gcp.compute.Disk('d', { zone: GRANT.id }, { id: 'read' })", "safe"),
        ("export const { etag } = GRANT;\nexport default { etag }", "safe"),
        ("export = async () => ({ etag: GRANT.etag })", "safe"),
        ("exports.etag = GRANT.etag", "safe"),
    ],
)
def test_only_an_input_that_is_known_to_stay_is_harmless(code, fix, tmp_path):
    assert verdict(tmp_path, PROJECT | {"index.ts": code})[0] == fix


@pytest.mark.parametrize(
    "code",
    [
        "import { f } from 'elsewhere'; f(GRANT)",
        "import { f } from 'elsewhere'; f(() => GRANT)",
        "import { Database } from 'elsewhere'; new Database('d', { key: GRANT.id })",
        "import { thing } from 'elsewhere'; thing.attach({ a: GRANT })",
        "import { thing } from 'elsewhere'; thing.a = GRANT",
        "import { tag } from 'elsewhere'; tag`${GRANT.id}`",
        "import { f } from 'elsewhere'; [GRANT].map(f)",
        "import { f } from 'elsewhere';\n" + holder() + "f(new Box())",
        "function f() { DISK(arguments[0].id) } f(GRANT)",
        "import { bus } from 'elsewhere'; bus.get(GRANT)",
        "import { bus } from 'elsewhere'; bus.map(() => GRANT)",
        "const f = (x, n) => (n ? f({ a: x, b: [x], c: { x } }, n - 1) : x); AFTER(f(GRANT, 3))",
        "const run = (f) => f(GRANT); run((g) => DISK(g.id))",
        "globalThis.g = GRANT",
        "try { throw GRANT } catch (g) { DISK(g.id) }",
    ],
)
def test_a_grant_that_cannot_be_followed_is_not_harmless(code, tmp_path):
    fix, reason = verdict(tmp_path, PROJECT | {"index.ts": code})
    assert fix == "unsafe" and "can't be followed" in reason


MAKER = "export function make() { return GRANT }"
EXPORTED = "export const g = GRANT"


@pytest.mark.parametrize(
    ("module", "main", "fix"),
    [
        (EXPORTED, "import { g as it } from 'IAM'; DISK(it.id)", "unsafe"),
        (EXPORTED, "import * as iam from 'IAM'; DISK(iam.g.id)", "unsafe"),
        (EXPORTED, "import * as iam from 'IAM'; Object.values(iam).map((g) => DISK(g))", "unsafe"),
        (EXPORTED, "import { it } from './barrel'; DISK(it.id)", "unsafe"),
        (EXPORTED, "import { all } from './barrel'; DISK(all.g.id)", "unsafe"),
        (EXPORTED, "import { g } from './barrel'; DISK(g.id)", "unsafe"),
        (EXPORTED, "import('IAM').then(({ g }) => DISK(g.id))", "unsafe"),
        (EXPORTED + ", b = 'b'", "import * as iam from 'IAM'; DISK(iam.b)", "safe"),
        (EXPORTED, "import { g } from 'IAM'; export const id = g.id", "safe"),
        ("const g = GRANT; export { g as h }", "import { h } from 'IAM'; DISK(h.id)", "unsafe"),
        ("export let g; if (Date.now()) g = GRANT", "import { g } from 'IAM'; DISK(g)", "unsafe"),
        ("export default GRANT", "import g from 'IAM'; DISK(g.id)", "unsafe"),
        ("exports.g = GRANT", "DISK(require('IAM').g.id)", "unsafe"),
        ("module.exports = { g: GRANT }", "const { g } = require('IAM'); DISK(g.id)", "unsafe"),
        ("export = GRANT", "import g = require('IAM'); DISK(g.id)", "unsafe"),
        ("export namespace n { export const g = GRANT }", "DISK(require('IAM').n.g)", "unsafe"),
        (MAKER, "import * as iam from 'IAM'; DISK(iam.make().id)", "unsafe"),
        (MAKER, "import { make } from 'IAM'; AFTER({ dependsOn: [make()] })", "safe"),
        ("export " + holder(), "import { Box } from 'IAM'; DISK(new Box().held.id)", "unsafe"),
        ("export " + holder(), "import { Box } from 'IAM'; new Box()", "safe"),
    ],
)
@pytest.mark.parametrize("home", ["./iam", "../lib/iam"])
def test_other_files_and_shared_packages(home, module, main, fix, tmp_path):
    barrel = "export { g as it } from 'IAM'; export * as all from 'IAM'; export * from 'IAM'"
    files = {"app/index.ts": main, "app/barrel.ts": barrel, f"app/{home}.ts": module}
    files = {posixpath.normpath(name): code.replace("IAM", home) for name, code in files.items()}
    assert verdict(tmp_path, {"app/Pulumi.yaml": PROJECT["Pulumi.yaml"], **files})[0] == fix


@pytest.mark.parametrize(
    ("module", "fix"),
    [
        (MAKER, "unsafe"),
        (EXPORTED, "unsafe"),
        ("export function make(into) { into.push(GRANT) }", "unsafe"),
        ("export " + holder(), "unsafe"),
        ("export " + holder().replace("held: any", "private held: any"), "safe"),
        ("export function make() { const g = GRANT; AFTER({ dependsOn: [g] }) }", "safe"),
        ("const make = () => GRANT; export function grant() { make() }", "safe"),
    ],
)
def test_a_library_may_have_any_caller(module, fix, tmp_path):
    package = '{"name": "iam", "dependencies": {"@pulumi/gcp": "^8.0.0"}}'
    assert verdict(tmp_path, {"package.json": package, "index.ts": module})[0] == fix
