"""The code that relied on a setting being part of the bucket."""

from collections import defaultdict

import libcst as cst

from codemods.catalogue.s3 import reasons
from codemods.catalogue.s3.settings import WEBSITE_OUTPUTS, Setting
from codemods.engine.findings import Edit
from codemods.pulumi.declined import Declined
from codemods.python.reading.file import PythonFile
from codemods.python.reading.values import Value
from codemods.python.s3.buckets import Bucket
from codemods.python.s3.classes import KEYWORDS
from codemods.python.s3.ordering import dependents
from codemods.python.s3.references import Handle, sibling
from codemods.python.s3.site import Site
from codemods.python.sdk.calls import Resource, resource_of
from codemods.python.sdk.flow import Use
from codemods.python.writing.containers import replacement
from codemods.python.writing.imports import ProgramImports
from codemods.python.writing.options import add_option


class Consumers:
    """Makes resources wait for the new one, and reads of the website go to it."""

    def __init__(self, bucket: Bucket, site: Site, imports: ProgramImports) -> None:
        self._bucket = bucket
        self._site = site
        self._imports = imports
        self._waits: dict[Resource, list[str]] = defaultdict(list)
        self._reads: dict[PythonFile, dict[cst.CSTNode, str]] = defaultdict(dict)
        self._declarations: list[Edit] = []
        self.caveats: list[str] = []
        self.touched: list[Resource] = []

    def need_a_name(self, setting: Setting) -> bool:
        return bool(dependents(self._bucket, setting) or self._website_reads(setting))

    def follow(self, setting: Setting, variable: str | None, is_optional: bool) -> None:
        """`variable` holds the setting's new resource, if `need_a_name` asked for one."""
        for attribute, use in self._bucket.flow.reads:
            if KEYWORDS.get(attribute.attr.value) is setting:
                self._stale(attribute, use.value.file)
        if setting.argument == "website":
            for read in self._bucket.buckets.untraced_website_reads:
                self.caveats.append(_may_be_stale(read))
        if variable is None:
            return
        for attribute, use in self._website_reads(setting):
            self._redirect(attribute, use, variable, is_optional)
        for user, use in dependents(self._bucket, setting).items():
            if handle := self._reach(variable, use, Value(user.file, user.call), is_optional):
                self._waits[user].append(handle.element)
                self.touched.append(user)
            else:
                self.caveats.append(_out_of_reach(user, setting.title))

    def edits(self) -> list[Edit]:
        edits = list(self._declarations)
        for user, elements in self._waits.items():
            imports = self._imports.at(Value(user.file, user.call))
            try:
                edits += add_option(user, "depends_on", elements, imports)
            except Declined:
                self.caveats.append(_out_of_reach(user, "settings"))
        for file, reads in self._reads.items():
            edits += [replacement(file, *read) for read in reads.items()]
        return edits

    def _website_reads(self, setting: Setting) -> list[tuple[cst.Attribute, Use]]:
        reads = self._bucket.flow.reads if setting.argument == "website" else []
        return [read for read in reads if read[0].attr.value in WEBSITE_OUTPUTS]

    def _reach(self, variable: str, use: Use, at: Value, is_optional: bool) -> Handle | None:
        if handle := sibling(self._site, variable, use, at, self._imports):
            handle.may_be_none |= is_optional
            self._declarations += handle.edits
        return handle

    def _redirect(self, attribute: cst.Attribute, use: Use, name: str, is_optional: bool) -> None:
        read = use.value
        is_certain = use.via == read or resource_of(read) is self._bucket.resource
        handle = self._reach(name, use, read.at(attribute), is_optional) if is_certain else None
        if handle is None:
            self._stale(attribute, read.file)
        else:
            either = f"({handle.code} or {read.code})"
            self._reads[read.file][read.node] = either if handle.may_be_none else handle.code

    def _stale(self, attribute: cst.Attribute, file: PythonFile) -> None:
        place = f"{file.path}:{file.line(attribute)}"
        self.caveats.append(reasons.stale_read(attribute.attr.value, place))


def _may_be_stale(read: Value) -> str:
    return (
        f"{read.file.path}:{read.file.line(read.node)} reads `{read.excerpt}`. If that is this "
        "bucket's, it goes stale once the website moves: read it from the new resource."
    )


def _out_of_reach(user: Resource, title: str) -> str:
    return (
        f"{user.address} in {user.file.path} needs the bucket's {title} when it is created, and "
        "the new resource is out of its reach. Pass that in, and add it to its `depends_on`."
    )
