import pytest

from codemods.verify.recording import record
from tests.support import engines
from tests.support.verify import PROJECT, program


@pytest.fixture
def python():
    return engines.pulumi_python()


@pytest.fixture
def recorded(tmp_path, python):
    """Records some code under the real SDK."""

    def run(code, files=None, **options):
        everything = {"Pulumi.yaml": PROJECT, "__main__.py": program(code), **(files or {})}
        for name, text in everything.items():
            (tmp_path / name).write_text(text)
        return record(tmp_path, python, **options)

    return run
