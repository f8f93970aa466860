"""Each side must import its own copy of a shared package, or new code is compared with itself."""

import json
import subprocess

import pytest

from codemods.engine.run import plan
from codemods.engine.settings import Settings
from codemods.verify.options import VerifyOptions
from codemods.verify.run import verify
from tests.support.git import Repo
from tests.support.verify import FEW_FIXES, PROJECT, program, stackmend_verify

pytestmark = pytest.mark.engines

FINDER = """\
import sys
from importlib.util import spec_from_file_location

class Finder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        return spec_from_file_location(name, {init!r}) if name == "shared" else None

sys.meta_path.append(Finder)
"""


def path_entry(site, package):
    (site / "shared.pth").write_text(str(package.parent))


def import_hook(site, package):
    (site / "shared_finder.py").write_text(FINDER.format(init=str(package / "__init__.py")))
    (site / "shared.pth").write_text("import shared_finder")


def links(site, package):
    (site / "shared").mkdir()
    for file in package.iterdir():
        (site / "shared" / file.name).symlink_to(file)


def snapshot(site, package):
    (site / "shared").mkdir()
    for file in package.iterdir():
        (site / "shared" / file.name).write_bytes(file.read_bytes())
    info = site / "shared-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: shared\nVersion: 1\n")
    (info / "RECORD").write_text("shared/__init__.py,,\nshared/names.py,,\n")
    origin = {"url": package.parents[1].as_uri(), "dir_info": {}}
    (info / "direct_url.json").write_text(json.dumps(origin))


def project(tmp_path, python, install, main="from shared.names import NAME\nthing(NAME)"):
    """A repository whose own `.venv` has the SDK, and whose shared package renames a resource."""
    files = {
        ".gitignore": ".venv\n",
        "infra/Pulumi.yaml": PROJECT,
        "infra/__main__.py": program(main),
        "lib/src/shared/__init__.py": "",
        "lib/src/shared/names.py": "NAME = 'old'\n",
    }
    repo = Repo.create(tmp_path / "repo", files)
    subprocess.run([python, "-m", "venv", "--without-pip", repo.root / ".venv"], check=True)
    (site,) = (repo.root / ".venv").glob("lib/*/site-packages")
    (sdk,) = python.parents[1].glob("lib/*/site-packages")
    (site / "sdk.pth").write_text(str(sdk))
    repo.write({"lib/src/shared/names.py": "NAME = 'new'\n"})
    install(site, repo.root / "lib/src/shared")
    return repo


@pytest.mark.parametrize("install", [path_entry, import_hook, links, snapshot])
def test_a_rename_in_an_installed_package_is_seen(tmp_path, python, install):
    done = stackmend_verify(project(tmp_path, python, install).root, *FEW_FIXES)
    assert "would be deleted: test:index:Thing::old" in done.stdout
    assert "added: test:index:Thing::new" in done.stdout
    assert done.returncode == 1


def test_code_loaded_by_its_absolute_path_is_refused(tmp_path, python):
    main = f"""
        import importlib.util, sys
        file = "{tmp_path}/repo/lib/src/shared/names.py"
        spec = importlib.util.spec_from_file_location("n", file)
        sys.modules["n"] = names = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(names)
        thing(names.NAME)
    """
    done = stackmend_verify(project(tmp_path, python, path_entry, main).root, *FEW_FIXES)
    assert "loaded by its absolute path" in done.stdout
    assert done.returncode == 2


def test_a_worktree_uses_the_checkouts_environment_and_writes_nothing_there(tmp_path, python):
    main = "from shared.names import NAME\nthing(NAME)\nopen('out/log', 'w').close()"
    repo = project(tmp_path, python, path_entry, main)
    first = repo.git("rev-parse", "HEAD")
    repo.commit({".gitignore": ".venv\nout\n"})
    (repo.root / "infra/out").mkdir()
    worktree = tmp_path / "worktree"
    repo.git("worktree", "add", "--detach", worktree)
    (worktree / "infra/out").symlink_to(repo.root / "infra/out")
    settings = Settings(worktree, select=FEW_FIXES[1:], base=first)
    (check,) = verify(plan(settings), VerifyOptions(original=repo.root)).checks
    assert check.failures[0][0].startswith("would be deleted: test:index:Thing::old")
    assert not any((repo.root / "infra/out").iterdir())
