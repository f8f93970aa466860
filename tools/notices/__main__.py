"""Rebuilds the lists of what each release removes or deprecates. `make notices` runs this.

With names as arguments, only their lists are rebuilt. Add a release here to bring one up to date.
"""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from codemods.catalogue.upgrades.notices import FOLDER
from tools.notices import providers, sdks
from tools.notices.history import Release, notices

# The first and last of each major that can be installed, and some between to date deprecations.
RELEASES = {
    "aws": "2.70.0 3.0.0 3.40.0 3.74.1 4.0.0 4.9.0 4.40.0 4.67.0 5.16.0 5.43.0 5.70.0 5.100.0 "
    "6.0.0 6.10.0 6.20.0 6.30.0 6.46.0",
    "google": "4.0.0 4.40.0 4.84.0 5.0.0 5.20.0 5.42.0 6.0.1 6.25.0 6.49.2 7.0.0 7.33.0",
    "helm": "2.0.1 2.17.0 3.0.0 3.1.2",
    "pulumi-aws": "5.43.0 6.0.4 6.37.1 6.66.3 6.83.4 7.0.0 7.20.0 7.51.1",
    "pulumi-gcp": "6.67.1 7.0.0 7.38.0 8.0.0 8.41.1 9.0.0 9.37.1 10.0.0 10.2.0",
}


def release(name: str, version: str) -> Release:
    reader = sdks if name.startswith("pulumi-") else providers
    with TemporaryDirectory() as scratch:
        return Release(version, reader.fields_of(name, version, Path(scratch)))


def main(names: list[str]) -> None:
    for name in names or RELEASES:
        versions = RELEASES[name].split()
        with ProcessPoolExecutor() as pool:
            found = notices(list(pool.map(partial(release, name), versions)))
        compact = partial(json.dumps, separators=(",", ":"))
        # A type a line, so that a diff can be read.
        lines = ",\n".join(f"{compact(kind)}:{compact(each)}" for kind, each in found.items())
        text = f'{{"releases":{compact(versions)},"types":{{\n{lines}\n}}}}\n'
        (FOLDER / f"{name}.json").write_text(text, "utf-8")
        print(f"{name}: {sum(map(len, found.values()))} notices", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
