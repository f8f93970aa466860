import threading
from contextlib import closing, contextmanager
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from codemods.bot import client as api
from codemods.errors import StackmendError
from tests.bot.loopback import Reply, serving

NOW = 1_800_000_000
OK = Reply(200, {"ok": True})


@pytest.fixture
def waits(monkeypatch):
    asked = []
    monkeypatch.setattr(api, "time", SimpleNamespace(sleep=asked.append, time=lambda: NOW))
    return asked


@contextmanager
def answering(*replies):
    pending = iter(replies)
    with (
        serving(lambda call: next(pending)) as server,
        closing(api.Api(server.url, "s3cret", {"Authorization": "Bearer s3cret"})) as client,
    ):
        yield client, server.calls


@pytest.mark.parametrize(
    ("reply", "wait"),
    [
        (Reply(403, headers={"Retry-After": 7}), 7),
        (Reply(429, headers={"Retry-After": formatdate(NOW + 20, usegmt=True)}), 21),
        (Reply(403, headers={"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": NOW + 30}), 31),
        (Reply(429, headers={"RateLimit-Remaining": 0, "RateLimit-Reset": NOW + 9}), 10),
        (Reply(403, {"message": "You have exceeded a secondary rate limit"}), 60),
        (Reply(429, headers={"Retry-After": "soon"}), 60),
        (Reply(502, b"<html>"), 1),
        (None, 1),
    ],
)
def test_it_waits_as_long_as_it_is_told(waits, reply, wait):
    with answering(reply, OK) as (client, _):
        assert client.call("POST", "/x", {}) == {"ok": True}
    assert waits == [wait]


@pytest.mark.parametrize(
    ("replies", "said", "waited"),
    [
        ([Reply(503)] * 4, "failed 4 times", [1, 2, 4]),
        ([Reply(429, headers={"Retry-After": 1800})], "lifts in 30 minutes", []),
        ([Reply(429)] * 3, "lifts in 4 minutes", [60, 120]),
        ([Reply(403, {"message": "No s3cret"}, {"X-RateLimit-Remaining": 9})], r"No \*\*\*$", []),
        ([Reply(200, b"<html>")], "--api-url", []),
        ([Reply(301, headers={"Location": "/x"})] * 5, "without end", []),
    ],
)
def test_it_gives_up_and_says_why(waits, replies, said, waited):
    with answering(*replies) as (client, calls), pytest.raises(StackmendError, match=said):
        client.call("GET", "/x")
    assert (waits, len(calls)) == (waited, len(replies))


def test_a_server_that_never_answers_times_out(waits, monkeypatch):
    monkeypatch.setattr(api, "TIMEOUT", 0.05)
    released = threading.Event()
    with (
        serving(lambda call: released.wait(60) and None) as server,
        closing(api.Api(server.url, "s3cret", {})) as client,
    ):
        with pytest.raises(StackmendError, match="timed out"):
            client.call("GET", "/x")
        released.set()


def test_a_renamed_repository_is_followed_on_the_same_host():
    with answering(Reply(307, headers={"Location": "/new"}), OK) as (client, calls):
        client.call("PATCH", "/old", {"title": "T"})
    assert (calls[1].method, calls[1].path, calls[1].fields) == ("PATCH", "/new", {"title": "T"})


def test_a_link_to_another_host_gives_only_the_page_number():
    with serving(lambda call: OK) as elsewhere:
        first = Reply(200, [1], {"Link": f'<{elsewhere.url}/y?page=2>; rel="next"'})
        with answering(first, Reply(200, [2])) as (client, calls):
            assert list(client.each("/x", {"state": "open"})) == [1, 2]
    assert calls[1].query == {"state": "open", "page": "2"} and elsewhere.calls == []
