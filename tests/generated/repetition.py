"""How a block is repeated, how its instances get their own values, and how others refer to it."""

from tests.generated.code import Code, Tags, arguments, block, columns, literal, type_of
from tests.generated.draft import template

KEYS = ["a", "b", "c"]
NUMBERS = [80, 443, 8080]  # their order as numbers is not their order as text
KINDS = ["single"] * 4 + ["switch"] * 3 + ["map"] * 3 + ["list", "list", "strings", "numbers"]


class Repetition:
    """It has `size` rows of values. A condition may leave it with no instance all the same."""

    def __init__(self, draft, kinds=KINDS):
        self.draft = draft
        self.kind = "enabled" if draft.is_tofu and draft.maybe(0.7) else draft.one_of(*kinds)
        is_one = self.kind in ("single", "switch", "enabled")
        self.size = 1 if is_one else draft.one_of(1, 2, 2, 2, 3)
        self.keys = (NUMBERS if self.kind == "numbers" else KEYS)[: self.size]
        self.by, self.over = self._header()

    def _header(self):
        draft, is_on = self.draft, self.draft.maybe(0.85)
        match self.kind:
            case "single":
                return None, None
            case "enabled":
                return "enabled", draft.condition(is_on)
            case "switch":
                return "count", f"{draft.condition(is_on)} ? 1 : 0"
            case "map" | "list":
                return self._of_objects(is_on)
        kind = "set(number)" if self.kind == "numbers" else "set(string)"
        members = literal(self.keys[::-1])
        self._holder = draft.one_of(
            lambda: draft.variable(members, "keys", type=kind),
            lambda: draft.local(f"toset({members})", "keys"),
        )()
        if draft.maybe(0.3):
            return "count", f"length({self._holder})"
        if self.kind == "strings":
            return "for_each", self._holder
        return "for_each", draft.one_of(
            f"toset([for n in {self._holder} : tostring(n)])",
            f"{{ for n in {self._holder} : n => n }}",
        )

    def _of_objects(self, is_on):
        """The collection is declared by `finish`, once all its attributes are drawn."""
        draft = self.draft
        self._name, self._is_local = draft.name("items"), draft.maybe(0.25)
        self._is_typed = not self._is_local and draft.maybe()
        self._fields = {"key": (self.keys, True)}  # the values, and whether a plan must know them
        self._samples = [{"key": "", "create": True}]
        self._holder = items = f"{'local' if self._is_local else 'var'}.{self._name}"
        if self.kind == "list":
            switch = draft.maybe(0.3) and draft.condition(is_on)
            return "count", f"{switch} ? length({items}) : 0" if switch else f"length({items})"
        if draft.maybe(0.7):
            return "for_each", items
        if self._is_typed and draft.maybe():
            return "for_each", f"{draft.condition(is_on)} ? {items} : {{}}"
        self._fields["create"] = [draft.maybe(0.8) for _ in self.keys], True
        return "for_each", f"{{ for k, v in {items} : k => v if v.create }}"

    def finish(self):
        if self.kind not in ("map", "list"):
            return
        draft, rows = self.draft, [{} for _ in self.keys]
        for name, (values, known) in self._fields.items():
            for row, value in zip(rows, values, strict=True):
                if value is not Ellipsis:
                    given = literal(value) if self._is_local else draft.passed(value, known=known)
                    row[name] = Code(given)
        whole = literal(rows if self.kind == "list" else dict(zip(self.keys, rows, strict=True)))
        if self._is_local:
            draft.locals[self._name] = whole
            return
        kind = f"{self.kind}({type_of(self._samples)})" if self._is_typed else "any"
        draft.variables.append(block(f'variable "{self._name}"', f"type = {kind}"))
        draft.inputs[self._name] = whole

    @property
    def key(self):
        """Code for what tells an instance from the others, if there can be others."""
        if self.kind in ("single", "switch", "enabled"):
            return None
        if self.by == "for_each":
            return "each.key"
        return "count.index" if self.kind == "list" else f"tolist({self._holder})[count.index]"

    def unique(self, label):
        """Code for a name that no other live object has."""
        name = f"{self.draft.prefix}-{label.replace('_', '')}"
        return template(f"{name}-", Code(self.key)) if self.key else literal(name)

    def spell(self, values, others=(), **freedom):
        """Code that gives each instance its own of `values`."""
        draft, others = self.draft, [*values, *others]
        if all(value == values[0] for value in values) and (not self.key or draft.maybe()):
            return draft.spell(values[0], others, **freedom)
        known = freedom.get("known", False)
        if self.kind not in ("map", "list"):
            given = (Code(draft.passed(value, known=known)) for value in values)
            table = literal(dict(zip(self.keys, given, strict=True)))
            kind = draft.one_of("any", f"map({type_of(others)})")
            return f"{draft.variable(table, 'by_key', type=kind)}[{self.key}]"
        name, default = draft.name("field"), draft.chance.choice(others)
        row = "each.value" if self.kind == "map" else f"{self._holder}[count.index]"
        if self._is_typed or draft.maybe(0.3):
            self._fields[name] = values, known
            self._samples += [{name: other} for other in others]
            return f"{row}.{name}"
        self._fields[name] = [... if value == default else value for value in values], known
        default = literal(default)
        return draft.one_of(f"try({row}.{name}, {default})", f'lookup({row}, "{name}", {default})')

    def blocks(self, name, rows, samples):
        """Nested blocks. Each instance has a row: a list of bodies, like those in `samples`."""
        draft = self.draft
        if draft.maybe(0.35):
            is_whole = draft.maybe(0.3)
            rows = [[_filled(x, samples, is_whole) for x in row] for row in rows]
            others = [[], *([_filled(x, samples, is_whole)] for x in samples)]
            if all(len(row) < 2 for row in rows) and draft.maybe(0.4):
                one = self.spell([x[0] if x else None for x in rows], [x[0] for x in others[1:]])
                over = draft.one_of(f"{one} == null ? [] : [{one}]", f"{one}[*]")
            else:
                over = self.spell(rows, others)
            return [_over_objects(draft, name, over, samples, is_whole)]
        written = []
        for position in range(max(1, *map(len, rows))):
            bodies = [row[position] if position < len(row) else samples[0] for row in rows]
            present = [position < len(row) for row in rows]
            body = self.body(bodies, samples)
            if all(present) and draft.maybe(0.7):
                written.append(block(name, body))
                continue
            is_same = len(set(present)) == 1 and draft.maybe()
            holds = draft.condition(present[0], known=False) if is_same else self.spell(present)
            over = f"for_each = {holds} ? {draft.one_of('[1]', '[true]', '[{}]')} : []"
            written.append(block(f'dynamic "{name}"', over, block("content", body)))
        return written

    def body(self, bodies, samples):
        """Arguments and nested blocks that give each instance its own of `bodies`."""
        items, all_samples = [], columns(samples)
        for name, values in columns(bodies).items():
            if inner := _bodies_in(all_samples[name]):
                items += self.blocks(name, [value or [] for value in values], inner)
            else:
                items.append(f"{name} = {self.spell(values, all_samples[name], secret=True)}")
        return items

    def resource(self, kind, stem, *items, lifecycle=(), name_in=None):
        """Adds a resource that is repeated in this way."""
        label = self.draft.name(stem)
        named = name_in and f"{name_in} = {self.unique(label)}"
        self.draft.add(f'resource "{kind}" "{label}"', self.around([named, *items], lifecycle))
        self.draft.renamable.append(label)
        return Resource(self, f"{kind}.{label}")

    def around(self, items, lifecycle=()):
        """The items of a block, with what repeats it."""
        header = arguments({self.by: self.over}) if self.by else []
        if self.by == "enabled":
            header, lifecycle = [], [*header, *lifecycle]
        flat = [x for item in items for x in (item if isinstance(item, list) else [item])]
        return [*header, *flat, lifecycle and block("lifecycle", *lifecycle)]


class Resource:
    def __init__(self, repetition, address):
        self.repetition = repetition
        self.draft = repetition.draft
        self.address = address

    def _whole(self):
        is_prefixed = self.draft.maybe(0.25) and not self.address.startswith("data.")
        code = "resource." * is_prefixed + self.address
        return self.draft.local(code, "whole") if self.draft.maybe(0.12) else code

    def own(self, attribute):
        """Read from a block that is repeated in the same way."""
        whole = self._whole()
        match self.repetition.kind, self.repetition.by:
            case "switch", _:
                forms = ["@[0].#", "@[count.index].#", "one(@[*].#)", "one(@).#", 'join("", @.*.#)']
            case _, "count":
                forms = ["@[count.index].#", "element(@[*].#, count.index)", '@[count.index]["#"]']
            case _, "for_each":
                forms = ["@[each.key].#", "@[each.key].#", "try(@[each.key].#, null)"]
            case _:
                forms = ["@.#", "@.#", "@.#", "one(@[*].#)"]
        return self.draft.one_of(*forms).replace("@", whole).replace("#", attribute)

    def every(self, attribute):
        """A list with the attribute of each instance, read from anywhere."""
        match self.repetition.kind, self.repetition.by:
            case "switch", _:
                forms = ["@[*].#", "try([@[0].#], [])", "(length(@) > 0 ? [@[0].#] : [])"]
            case "enabled", _:
                forms = ["@[*].#", "try([@.#], [])", "(@ != null ? [@.#] : [])"]
            case _, "count":
                forms = ["@[*].#", "@.*.#", "[for x in @ : x.#]"]
            case _, "for_each":
                forms = ["values(@)[*].#", "[for x in @ : x.#]", "[for k in keys(@) : @[k].#]"]
            case _:
                forms = ["[@.#]", "[@.#]", "@[*].#"]
        code = self.draft.one_of(*forms).replace("@", self._whole()).replace("#", attribute)
        if self.draft.maybe(0.15):
            return self.draft.one_of(self.draft.local, self.draft.echo)(code)
        return code


def _bodies_in(values):
    """The bodies, if these are lists of nested blocks."""
    items = [item for value in values if isinstance(value, list) for item in value]
    return [item for item in items if isinstance(item, dict) and not isinstance(item, Tags)]


def _filled(body, samples, is_whole):
    """If `is_whole`, with every attribute that the samples have, so that it needs no `try`."""
    filled = {}
    for name, values in columns(samples).items():
        inner = _bodies_in(values)
        if inner and (name in body or is_whole):
            filled[name] = [_filled(each, inner, is_whole) for each in body.get(name, [])]
        elif name in body or is_whole:
            filled[name] = body.get(name)
    return filled


def _over_objects(draft, name, over, samples, is_whole):
    iterator = draft.one_of(name, name, draft.name("it"))
    items = []
    for field, values in columns(samples).items():
        inner = _bodies_in(values)
        read, absent = f"{iterator}.value.{field}", "[]" if inner else "null"
        if not is_whole and None in values:
            lookup = f'lookup({iterator}.value, "{field}", {absent})'
            read = draft.one_of(f"try({read}, {absent})", lookup)
        nested = inner and _over_objects(draft, field, read, inner, is_whole)
        items.append(nested or f"{field} = {read}")
    named = iterator != name and f"iterator = {iterator}"
    return block(f'dynamic "{name}"', f"for_each = {over}", named, block("content", items))
