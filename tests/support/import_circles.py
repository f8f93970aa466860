"""For `make lint`: fails if files import each other in a circle, even late or only for types."""

from graphlib import CycleError, TopologicalSorter

import grimp

graph = grimp.build_graph("codemods", "hcl_rewrite", cache_dir=None)
importers = {name: graph.find_modules_that_directly_import(name) for name in graph.modules}
try:
    TopologicalSorter(importers).prepare()
except CycleError as error:
    raise SystemExit(f"A circle of imports: {' -> '.join(error.args[1])}") from None
