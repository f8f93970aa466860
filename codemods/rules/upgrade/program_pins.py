"""The findings and the steps of --upgrade itself: the requirements, and what the user must run."""

from collections.abc import Iterator

from codemods import catalogue
from codemods.catalogue.upgrades.notices import goal
from codemods.engine.findings import PIN_ENDING, Edit, Finding, Fix, Note, Step
from codemods.pulumi.program import Program
from codemods.pulumi.upgrading.sites import package_of
from codemods.rules.upgrade.wording import Needs, floor_for, pin_finding


def pins(program: Program, name: str, needs: Needs) -> Iterator[Finding | Note]:
    settings, found = program.project.settings, program.pins(name)
    if not found and not program.mentions((package_of(name),)):
        return
    target = goal(name, settings.upgrade[name])
    alone = target._replace(floor=floor_for(name, needs, settings, target.floor))
    for_users = target._replace(floor=floor_for(name, needs, settings), is_capped=False)
    spelled = program.dialect.package
    for pin in found:
        aim = for_users if program.is_library and not pin.is_private else alone
        if (new := pin.raised(aim)) != pin.text:
            edit = Edit(pin.source.path, pin.start, pin.start + len(pin.text), new)
            fix = Fix.declined(pin.obstacle) if pin.obstacle else Fix.of([edit])
            place = pin.source.path, *pin.source.position(pin.start)
            told = pin_finding(place, spelled(name), name, settings, pin.text, new, fix)
            yield told._replace(concerns=tuple(program.paths))
    if not found and not program.is_library:
        yield Note(
            Step(f"Where no requirement pins {spelled(name)}, move it to the new version by hand.")
        )
    yield Note(
        Step(
            f"Run `{program.install_command}`, with a `{spelled('pulumi')}` package as new as "
            f"{spelled(name)} asks for. "
            "Then run `pulumi up --refresh --run-program` in each stack, which moves its state to "
            "the new version. Read the preview first."
        )
    )
    yield from _tied(program, name, target.release.partition(".")[0])


def _tied(program: Program, name: str, major: str) -> Iterator[Finding | Note]:
    """Their new majors change the resources that they make, so we don't raise them."""
    by_major = catalogue.general().pulumi_tied_packages.get(name, {})
    for package, first in by_major.get(major, {}).items():
        spelled = program.dialect.package(package)
        fact = f"Version {major} of {name} needs {spelled} {first} or later."
        behind = [pin for pin in program.pins(package) if not pin.admitted(pin.text).admits(first)]
        for pin in behind:
            place = pin.source.path, *pin.source.position(pin.start)
            fix = Fix.declined("Raise it, and follow its own migration guide.")
            found = Finding(*place, spelled, fact, fix, severity="error")
            yield found._replace(change=package + PIN_ENDING, concerns=tuple(program.paths))
        if not behind and program.mentions((package_of(package),)):
            yield Note(Step(f"{fact} If that is a new major, follow its own migration guide."))
