"""The fights that a module's resources have, in each configuration that it is a part of."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from codemods.catalogue.owners import Role, roles_of
from codemods.engine.project import Project
from codemods.errors import FileError
from codemods.gathering import grouped, reachable
from codemods.owners.claims import Claim, claims_of, with_makers
from codemods.owners.conditions import ALWAYS, Test, both
from codemods.owners.fights import Fight, fight_across, fights_among, reaches_across
from codemods.terraform.addresses import Segment
from codemods.terraform.deployments import (
    Deployment,
    by_default,
    deployments,
    is_library,
    is_showcase,
)
from codemods.terraform.files import is_loaded
from codemods.terraform.module import Module, address, children_of, folders_naming
from codemods.terraform.owning.brief import Brief
from codemods.terraform.owning.existence import possible_instances
from codemods.terraform.owning.reading import Resource
from codemods.terraform.scope import Instance, Scope

Subject = tuple[str, str]  # a setting, and the type of object that has it

# This only picks what to parse. A reference has a dot after its type.
_TYPE = re.compile(r"(?:aws|google)_\w++(?!\.)")


class _Deployed(NamedTuple):
    root: str
    deployment: Deployment
    claim: Claim[Resource]


def fights_of(module: Module) -> Iterator[Fight[Resource]]:
    """Those in which it has the owner, or the rival of an owner that this run leaves out."""
    project = module.project
    roles = [role for kind in module.memo(_types) for role in roles_of(kind)]
    left_out = project.memo(_owned_out_of_run)
    subjects = {x.subject for x in roles if x.subject in left_out or _may_own(module, x)}

    def is_ours(fight: Fight[Resource]) -> bool:
        home, rival = fight.owner.by.home, fight.rival
        is_rival = rival is not None and rival.by.home == module.folder
        return home == module.folder or (is_rival and home not in project.checked)

    for root in _roots_to_read(module) if subjects else ():
        try:
            found = list(filter(is_ours, _fights_under(root, module, subjects)))
            yield from found if found and _is_one_module(root) else ()
        except FileError:
            if root is module:
                raise  # any other is reported by itself


def _fights_under(
    root: Module, module: Module, subjects: set[Subject]
) -> Iterator[Fight[Resource]]:
    for scope in _scopes(root):
        claims = _claims(scope, subjects)
        yield from fights_among(claims)
        own = [x for x in _reaching(scope, claims) if x.by.module is module]
        for claim in with_makers(own, partial(_resources, scope)):
            assert scope.deployment
            yield from _across(_Deployed(root.folder, scope.deployment, claim), root.project)


def _roots_to_read(module: Module) -> Iterator[Module]:
    """Itself, and the callers under which it may have a fight. No fix changes who calls whom."""
    project = module.project
    if not project.shortcuts:
        yield from module.with_callers()
        return
    for saved in project.memo(_as_saved).at(module.folder).with_callers():
        below = reachable([saved], children_of) if saved.folder != module.folder else []
        is_patched = any(module.at(x.folder).sources != x.sources for x in below)
        if not below or is_patched or module.folder in saved.memo(_troubled):
            yield module.at(saved.folder)


def _troubled(root: Module) -> set[str]:
    """The folders below it that may have a fight."""
    roles = (role for kind in root.memo(_types_below) for role in roles_of(kind))
    subjects, found = {role.subject for role in roles if role.is_owner}, set()
    try:
        for scope in _scopes(root):
            claims = _claims(scope, subjects)
            sides = (x for each in fights_among(claims) for x in (each.owner, each.rival) if x)
            found |= {claim.by.home for claim in (*sides, *_reaching(scope, claims))}
    except FileError:
        return {each.folder for each in reachable([root], children_of)}
    return found


def _as_saved(project: Project) -> Module:
    """All units share it, so that a module with many callers is parsed once."""
    return Module(project.unpatched(), "")


def _is_one_module(module: Module) -> bool:
    """Not a folder of snippets that are used one at a time, which shows in a name given twice."""
    names = [block.labels for block in module.resources()]
    return len(set(names)) == len(names)


def _reaching(scope: Scope, claims: list[Claim[Resource]]) -> list[Claim[Resource]]:
    """Those that another root can mean too."""
    is_deployed = not is_showcase(scope.module) and not scope.module.memo(is_library)
    return list(filter(reaches_across, claims)) if is_deployed else []


def _scopes(root: Module) -> Iterator[Scope]:
    """A library is read with its defaults, and for any inputs."""
    found = deployments(root)
    yield from (Brief(root, deployment) for deployment in found)
    if root.memo(is_library) and all(is_showcase(parent) for parent, _ in root.callers):
        yield from () if by_default(root) in found else [Brief(root, by_default(root))]
        yield Brief(root)


def _across(ours: _Deployed, project: Project) -> Iterator[Fight[Resource]]:
    claim = ours.claim
    for theirs in project.memo(_elsewhere)(claim.role.subject).get(claim.objects[0].text, ()):
        # A root's variable files may be alternatives, but each Terragrunt unit has its own state.
        units = {x.deployment.unit and x.deployment.name for x in (ours, theirs)}
        if ours.root != theirs.root or (len(units) == 2 and None not in units):
            place = posixpath.dirname(theirs.deployment.name) if theirs.deployment.unit else ""
            where = f" in {place or theirs.root or 'the root folder'}"
            pairs = [(claim, theirs.claim)]
            if theirs.claim.by.home != claim.by.home:
                pairs.append((theirs.claim, claim))
            yield from filter(None, (fight_across(a, b, where) for a, b in pairs if a.is_whole))


def _elsewhere(project: Project) -> Callable[[Subject], dict[str | None, list[_Deployed]]]:
    """The claims of all roots on a setting, by the name of its object."""
    top = project.memo(_as_saved)

    @cache
    def claims(subject: Subject) -> dict[str | None, list[_Deployed]]:
        homes = (
            folder
            for folder, kinds in project.memo(_types_by_folder).items()
            if any(role.subject == subject for kind in kinds for role in roles_of(kind))
        )
        roots = reachable(homes, lambda folder: top.project.memo(folders_naming).get(folder, ()))
        found = (each for root in map(top.at, roots) for each in _deployed(root, subject))
        return grouped((each.claim.objects[0].text, each) for each in found)

    return claims


def _deployed(root: Module, subject: Subject) -> Iterator[_Deployed]:
    with suppress(FileError):  # reported by itself
        for deployment, scope in root.memo(_deployed_scopes):
            named = _reaching(scope, _claims(scope, {subject}))
            for claim in with_makers(named, partial(_resources, scope)):
                yield _Deployed(root.folder, deployment, claim)


def _deployed_scopes(root: Module) -> list[tuple[Deployment, Scope]]:
    """Kept, as each setting needs the same locals and inputs."""
    found = () if is_showcase(root) or root.memo(is_library) else deployments(root)
    return [(deployment, Brief(root, deployment)) for deployment in found]


def _claims(scope: Scope, subjects: Collection[Subject]) -> list[Claim[Resource]]:
    below = scope.module.memo(_types_below)
    kinds = {kind for kind in below if any(x.subject in subjects for x in roles_of(kind))}
    return [
        claim
        for resource in _resources(scope, kinds)
        for role in roles_of(resource.kind)
        if role.subject in subjects
        for claim in claims_of(resource, role)
    ]


def _resources(
    scope: Scope, kinds: Collection[str], exists: Test = ALWAYS, repeats: bool = False
) -> Iterator[Resource]:
    """Of these types, here and in local modules at any depth."""
    module = scope.module
    own = sorted(module.memo(_types).intersection(kinds))
    for block in module.resources(*own) if own else ():
        for key, bound, test, many in possible_instances(scope, block):
            instance = Instance((*scope.prefix, Segment(address(block), key)), block, scope, bound)
            yield Resource(instance, both(exists, test), repeats or many)
    for call in module.calls:
        if (child := module.child(call)) and not child.memo(_types_below).isdisjoint(kinds):
            for key, _, test, many in possible_instances(scope, call):
                if inside := scope.inside(call, key):
                    yield from _resources(inside, kinds, both(exists, test), repeats or many)


def _may_own(module: Module, role: Role) -> bool:
    """An inline owner needs a rival somewhere in the project."""
    party = role.party
    if not (role.is_owner and party.inline and module.project.shortcuts):
        return role.is_owner
    if not (party.unset_too or module.mentions((party.inline,))):
        return False
    kinds = module.project.memo(_all_types) | module.memo(_types)
    return any(x.subject == role.subject and not x.party.inline for y in kinds for x in roles_of(y))


def _types_in(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(kind for text in texts for kind in _TYPE.findall(text))


def _types(module: Module) -> frozenset[str]:
    return _types_in(source.text for source in module.sources)


def _types_below(module: Module) -> frozenset[str]:
    return frozenset().union(*(each.memo(_types) for each in reachable([module], children_of)))


def _types_by_folder(project: Project) -> dict[str, frozenset[str]]:
    found, saved = {}, project.memo(_as_saved).project
    for folder, paths in _files_by_folder(project).items():
        with suppress(FileError):
            found[folder] = _types_in(saved.source(path).text for path in paths)
    return found


def _files_by_folder(project: Project) -> dict[str, list[str]]:
    return grouped((posixpath.dirname(x), x) for x in project.code_files if is_loaded(x))


def _all_types(project: Project) -> frozenset[str]:
    return frozenset().union(*project.memo(_types_by_folder).values())


def _owned_out_of_run(project: Project) -> set[Subject]:
    others = _files_by_folder(project).keys() - project.checked
    kinds = (x for folder in others for x in project.memo(_types_by_folder).get(folder, ()))
    return {role.subject for kind in kinds for role in roles_of(kind) if role.is_owner}
