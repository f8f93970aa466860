import pytest

from tests.bot.fake_forges import FakeGitHub, FakeGitLab
from tests.bot.loopback import serving
from tests.bot.running import grants, program


def _seeded(fake, folder):
    with serving(None) as server:
        hosted = fake(server, folder)
        hosted.push(program("app", grants("reader")))
        yield hosted


@pytest.fixture
def github(tmp_path):
    yield from _seeded(FakeGitHub, tmp_path)


@pytest.fixture
def gitlab(tmp_path):
    yield from _seeded(FakeGitLab, tmp_path)


@pytest.fixture(params=[FakeGitHub, FakeGitLab])
def fake(request, tmp_path):
    yield from _seeded(request.param, tmp_path)
