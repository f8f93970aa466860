"""A bucket, with its inline settings and the resources around it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

import libcst as cst

from codemods.catalogue.s3.settings import WEBSITE_OUTPUTS, Setting
from codemods.engine.findings import Finding, Fix
from codemods.python.program import Program
from codemods.python.reading.file import PythonFile
from codemods.python.reading.mappings import possible_entries
from codemods.python.reading.usage import arguments_for, member
from codemods.python.reading.values import Value
from codemods.python.s3.classes import BUCKET, BUCKET_V2, KEYWORDS, S3, SIDE_BY_SIDE, snake
from codemods.python.sdk.calls import Resource, resource_of, resources_in
from codemods.python.sdk.flow import Flow, follow
from codemods.python.sdk.options import read_options


class Buckets:
    """The buckets of some of a program's files. Each is followed through the code once."""

    def __init__(self, program: Program, paths: Iterable[str]) -> None:
        self.program = program
        self._known: dict[cst.Call, Bucket] = {}
        self._names: dict[str, dict[object, list[Resource]]] = {}
        self._logical_names: dict[PythonFile, set[tuple[str, str]]] = {}
        self.all = [
            bucket
            for file in program.parsed(paths)
            for resource in resources_in(file).values()
            if (bucket := self.of(resource)) and "id" not in resource.options.given
        ]

    def of(self, resource: Resource) -> Bucket | None:
        if resource.type not in (BUCKET, BUCKET_V2):
            return None
        if resource.call not in self._known:
            self._known[resource.call] = Bucket(resource, self)
        return self._known[resource.call]

    def named(self, name: Value) -> list[Resource]:
        """Side-by-side resources that spell a bucket's name, rather than refer to the bucket."""
        found = list(self._by_name(name.file.path).get(_name_key(name), ()))
        for path in self.program.paths_with((name.string,)) if name.string else ():
            if path != name.file.path and "Bucket" in self.program.sources[path].text:
                found += self._by_name(path).get(name.string, ())
        return found

    def _by_name(self, path: str) -> dict[object, list[Resource]]:
        if path not in self._names:
            self._names[path] = defaultdict(list)
            for file in self.program.parsed([path]):
                for resource in resources_in(file).values():
                    name = resource.arguments.entries.get("bucket")
                    if name and resource.type in SIDE_BY_SIDE:
                        self._names[path][_name_key(name)].append(resource)
        return self._names[path]

    def has_logical_name(self, file: PythonFile, resource_type: str, code: str) -> bool:
        """Whether a side-by-side resource of the file already goes by this name."""
        if file not in self._logical_names:
            self._logical_names[file] = {
                (SIDE_BY_SIDE[each.type], each.name.code.replace("'", '"'))
                for each in resources_in(file).values()
                if each.name and each.type in SIDE_BY_SIDE
            }
        return (resource_type, code.replace("'", '"')) in self._logical_names[file]

    @cached_property
    def untraced_website_reads(self) -> list[Value]:
        """Reads such as `thing.website_endpoint`, where the code doesn't show what `thing` is."""
        reads = [
            Value(file, attribute)
            for file in self.program.files.having(WEBSITE_OUTPUTS)
            for output in WEBSITE_OUTPUTS
            for attribute in file.scopes.attributes(output)
            if not resource_of(Value(file, attribute.value)) and not member(Value(file, attribute))
        ]
        makers = self.program.resources(("Bucket",)) if reads else ()
        flows = (follow(each, _configures) for each in makers if each.type.startswith(S3))
        traced = {attribute for flow in flows for attribute, _ in flow.reads}
        return [read for read in reads if read.node not in traced]


class Bucket:
    def __init__(self, resource: Resource, buckets: Buckets) -> None:
        self.resource = resource
        self.file = resource.file
        self.buckets = buckets

    @cached_property
    def inline(self) -> dict[Setting, tuple[str, Value]]:
        """Each setting's keyword and value."""
        arguments = self.resource.arguments
        entries = dict(arguments.entries)
        for spread in arguments.unread:
            entries = possible_entries(spread) | entries
        return {
            KEYWORDS[keyword]: (keyword, value)
            for keyword, value in entries.items()
            if keyword in KEYWORDS and value.code != "None"
        }

    @cached_property
    def flow(self) -> Flow:
        return follow(self.resource, _configures)

    @cached_property
    def side_by_side(self) -> dict[str, list[Resource]]:
        """By Terraform type."""
        found = [user for user, name, _ in self.flow.users if _configures(user, name)]
        if name := self.resource.arguments.entries.get("bucket"):
            found += self.buckets.named(name)
        by_type = defaultdict(list)
        for resource in sorted(set(found), key=lambda r: (r.file.path, r.file.start(r.call))):
            by_type[SIDE_BY_SIDE[resource.type]].append(resource)
        return dict(by_type)

    @property
    def names_other_buckets(self) -> bool:
        return any(
            each.argument in ("logging", "replication_configuration") for each in self.inline
        )

    def finding(self, message: str, fix: Fix, setting: Setting) -> Finding:
        """At the setting, or at the bucket if that gets it from elsewhere."""
        _, value = self.inline[setting]
        is_here = value.file is self.file and self.file.contains(self.resource.call, value.node)
        return self.resource.finding(
            message, fix, self.file.parent(value.node) if is_here else None
        )

    def option_names(self, option: str) -> list[str | None]:
        """The top-level properties that a list option names; None for what can't be read."""
        options = self.resource.options
        elements = options.elements(option)
        for part in options.unread:
            definition = part.definition
            given = definition and arguments_for(Value(definition[0], definition[1].node))
            elements += [
                each for value in given or () for each in read_options(value).elements(option)
            ]
        texts = (element.string for element in elements)
        return [text and snake(text.replace("[", ".").partition(".")[0]) for text in texts]

    def covers(self, option: str, setting: Setting) -> bool:
        names = self.option_names(option)
        return any(name == "*" or KEYWORDS.get(name or "") is setting for name in names)


def _configures(user: Resource, argument: str) -> bool:
    return argument == "bucket" and user.type in SIDE_BY_SIDE


def _name_key(name: Value) -> object:
    resolved = name.resolved()
    return name.string or (resolved.code, resolved.file.scopes.scope(resolved.node))
