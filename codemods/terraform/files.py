"""Which files of a folder the engines load."""

import posixpath

from codemods.engine.project import Project

SUFFIXES = (".tf", ".tofu", ".tf.json", ".tofu.json")


def module_files(project: Project, folder: str) -> list[str]:
    paths = [path for path in project.files(folder) if is_loaded(path)]
    return [path for path in paths if not _shadowed(path, paths)]


def is_loaded(path: str) -> bool:
    return path.endswith(SUFFIXES) and not path.rpartition("/")[2].startswith(".")


def is_json(path: str) -> bool:
    return path.endswith(".json")


def is_override(path: str) -> bool:
    stem = posixpath.basename(path).removesuffix(".json").rpartition(".")[0]
    return stem == "override" or stem.endswith("_override")


def terraform_twin(project: Project, path: str) -> str | None:
    """The .tf file that Terraform loads where OpenTofu loads this .tofu file."""
    twin = path.removesuffix(".tofu") + ".tf"
    return (
        twin if path.endswith(".tofu") and twin in project.files(posixpath.dirname(path)) else None
    )


def _shadowed(path: str, paths: list[str]) -> bool:
    """OpenTofu loads x.tofu in place of x.tf."""
    return path.endswith(".tf") and path.removesuffix(".tf") + ".tofu" in paths
