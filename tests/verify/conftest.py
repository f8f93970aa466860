import pytest

from codemods.verify.recording import record
from tests.support import engines
from tests.support.verify import FEW_FIXES, PROJECT, program, stackmend_verify


@pytest.fixture
def python():
    return engines.pulumi_python()


@pytest.fixture(scope="session")
def plugins(tmp_path_factory):
    others = ("aws-5.100.0", "google-7.33.0", "helm-3.1.2", "archive", "external", "http")
    return engines.plugin_dir(tmp_path_factory.mktemp("plugins"), "6.46.0", *others)


@pytest.fixture
def verify(plugins, tmp_path_factory):
    """Runs `stackmend verify` with a real engine. `values` is the text of a `--values` file."""

    def run(repo, *more, engine=None, values=None, fixes=FEW_FIXES, **variables):
        chosen = ["--engine", engine or engines.terraform(), "--plugin-dir", plugins]
        if values:
            (file := tmp_path_factory.mktemp("values") / "values.yaml").write_text(values)
            chosen += ["--values", file]
        return stackmend_verify(repo.root, *chosen, *fixes, *more, **variables)

    return run


@pytest.fixture
def recorded(tmp_path, python):
    """Records some code under the real SDK."""

    def run(code, files=None, **options):
        everything = {"Pulumi.yaml": PROJECT, "__main__.py": program(code), **(files or {})}
        for name, text in everything.items():
            (tmp_path / name).write_text(text)
        return record(tmp_path, python, **options)

    return run
