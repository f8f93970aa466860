"""The cure that moves arguments into a child resource."""

from typing import cast

from codemods.catalogue.upgrades import cures
from codemods.engine.findings import Declined, Fix
from codemods.pulumi.blocks import Inline, InlineBlock
from codemods.pulumi.editing import Editor
from codemods.pulumi.extraction.children import Extraction
from codemods.pulumi.extraction.shaping import Shaper
from codemods.pulumi.extraction.translation import Translation
from codemods.pulumi.new_code import NEVER, Property
from codemods.pulumi.resources import Resource
from codemods.pulumi.spelling import snake
from codemods.pulumi.upgrading.sites import Site, package_of


def extract(site: Site, cure: cures.Extract, editor: Editor) -> Fix:
    bridge, resource = site.change.pulumi, cast(Resource, site.subject.call)
    kind = bridge.names.get(cure.type) if bridge else cure.type
    given = {place.key or "": place.value for step in site.steps for place in step.places}
    if not (kind and given) or cure.shape is None or cure.import_id:
        raise Declined("")
    if read := next((read for step in site.steps for read in step.reads), None):
        output = site.subject.program.dialect.name(read.output)
        raise Declined(f"{read.at.path}:{read.at.line} reads `{output}`. Move it by hand.")
    owner, new = (snake(x.rpartition(".")[2]) for x in (resource.type, kind))
    extraction = Extraction(editor, resource, owner)
    (keyword, value), *others = given.items()
    shaper = Shaper(cure.shape, resource.block_reader(), lambda *_: None)
    path = f"{package_of(site.change.dependency)}.{kind}"
    made = Translation(
        keyword, value, path, new.removeprefix(f"{owner}_"), shaper, extraction.place
    )
    made.root = InlineBlock({key: Inline((each,)) for key, each in given.items()})
    made.translate()
    if made.exists == NEVER:
        raise Declined("")
    extraction.start_below([], [], [made])
    link = {cure.link[0]: Property(extraction.place.holder, cure.link[1])}
    name = extraction.name_for(made, lambda *_: False)
    statements = extraction.statements(made, name, link | extraction.copied("region"), [], None)
    extraction.place.move(value, statements, made.rewrites, shaper.reader.copied, None)
    for _, other in others:
        extraction.place.move(other, [], {}, [], None)
    return extraction.fix(lambda user: f"Make {user.address} wait for it.", *shaper.caveats)
