import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--update-golden", action="store_true", help="rewrite the expectations in golden/"
    )


@pytest.fixture(autouse=True, scope="session")
def _outside_any_pipeline():
    """The pipeline that runs these tests must not be taken for the one under test."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("GITHUB_", "GITLAB_", "GITEA_", "FORGEJO_", "CI_", "GIT_")):
                patch.delenv(name)
        patch.setenv("STACKMEND_DEBUG", "1")
        yield
