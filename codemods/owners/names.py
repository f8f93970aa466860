"""How code says which live object it means, and whether two ways mean one."""

from collections.abc import Callable, Hashable, Iterable
from fnmatch import fnmatchcase
from typing import NamedTuple

from codemods import catalogue
from codemods.catalogue.owners import owners
from codemods.renames.model import Code, Form, joined

MANAGED = "aws"  # the account of what AWS itself manages

_ACCOUNT_FIELD = 4


class Made(NamedTuple):
    """An instance of a resource in the code."""

    resource: Hashable
    keys: tuple[Hashable, ...] = ()  # of it and of what is around it
    unread: frozenset[int] = frozenset()  # the places of those that may be any

    def may_be(self, other: "Made") -> bool:
        pairs = enumerate(zip(self.keys, other.keys, strict=False))
        unread = self.unread | other.unread
        return self.resource == other.resource and all(
            a == b or at in unread for at, (a, b) in pairs
        )


class Name(NamedTuple):
    form: Form | None  # its own name or its id, if the code gives one
    made: Made | None = None
    shown: str = ""  # for messages
    account: str | None = None
    varies: bool = False  # from one instance to the next, where their keys can't be read
    within: frozenset[tuple[str, "Name"]] = frozenset()  # its project, key ring, VPC and the like
    is_any: bool = False  # it stands for each item of a list that can't be read

    @property
    def text(self) -> str | None:
        form = self.form or ()
        return form[0] if len(form) == 1 and isinstance(form[0], str) else None

    @property
    def identity(self) -> Hashable:
        return self.made or self.form

    def is_same(self, other: "Name", any_instance: bool = False) -> bool:
        """With `any_instance`, a key that can't be read may be the other's."""
        if self.made and other.made:
            return self.made == other.made or (any_instance and self.made.may_be(other.made))
        is_apart = MANAGED in (self.account, other.account) or (self.account and other.account)
        if is_apart and self.account != other.account:
            return False
        theirs = dict(other.within)
        is_inside = all(own.is_same(theirs[x]) for x, own in self.within if x in theirs)
        return self.form is not None and self.form == other.form and is_inside

    def part(self, which: str) -> "Name":
        """Of a VPC: what comes with it."""
        made = self.made and self.made._replace(resource=(self.made.resource, which))
        return self._replace(form=self.form and (*self.form, Code(which)), made=made)


def spelled(form: Form, shown: str, varies: bool = False) -> Name:
    """An ARN, a URL or a path is cut down to the name at its end."""
    naming = owners().naming
    texts = [part if isinstance(part, str) else "\0" for part in form]
    whole, account = "".join(texts), None
    if naming.managed_arn in whole:
        account = MANAGED
    elif whole.startswith("arn:") and len(fields := whole.split(":")) > _ACCOUNT_FIELD + 1:
        account = fields[_ACCOUNT_FIELD] if fields[_ACCOUNT_FIELD].isdecimal() else None
    within: frozenset[tuple[str, Name]] = frozenset()
    is_path = whole.startswith(naming.prefixes) and whole.count("/") == 1
    match whole.split("/"):
        case ["projects", project, kind, _] if "\0" not in project and kind != "roles":
            is_path, within = True, frozenset({("project", Name((project,)))})
    if account == MANAGED or is_path or whole.startswith(("arn:", "https://sqs.")):
        at = max(at for at, text in enumerate(texts) if "/" in text or ":" in text)
        form = joined(texts[at].replace(":", "/").rpartition("/")[2], *form[at + 1 :]) or form
    name = Name(form, None, shown, account, varies, within)
    name = name._replace(shown=name.text or shown)
    return managed(name.text) if account == MANAGED and name.text else name


def managed(policy: str) -> Name:
    """One of AWS's own. An SDK's constant for it differs only in case and punctuation."""
    return Name(("".join(filter(str.isalnum, policy)).lower(),), None, policy, MANAGED)


def looked_up(name: Name, kind: str) -> Name:
    """What a look-up by this name finds."""
    globs = owners().naming.managed_names if kind == "aws_iam_policy" else ()
    is_managed = not name.made and any(fnmatchcase(name.text or "", glob) for glob in globs)
    return managed(name.shown) if is_managed and not name.account else name


def scoped(name: Name, given: Iterable[str], names: Callable[[str], list[Name]]) -> Name:
    """With those of a resource's or a look-up's arguments that say where the object is."""
    found = ((x, names(x)) for x in given if x in catalogue.families().scopes and x != "provider")
    scopes = {(scope, _as_one(each)) for scope, each in found if each}
    return name._replace(within=name.within | scopes)


def _as_one(names: list[Name]) -> Name:
    return Name((Code(repr([x.identity for x in names])),)) if names[1:] else names[0]
