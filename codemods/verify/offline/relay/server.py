"""Serves each provider to the engine on a socket, as one that is run by a debugger would be."""

import asyncio
import json
import os
import tempfile
from collections.abc import Coroutine, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

from grpclib.const import Cardinality, Handler, Status
from grpclib.exceptions import GRPCError
from grpclib.server import Server, Stream

from codemods.catalogue.offline import offline
from codemods.verify.offline.relay.answers import Answer
from codemods.verify.offline.relay.connection import Connection
from codemods.verify.offline.relay.plugin import Codec, Plugin, Unanswered, route
from codemods.verify.offline.relay.remote_state import NAME, RemoteStates
from codemods.verify.offline.relay.schema import Schema
from codemods.verify.offline.wire import Message
from codemods.verify.process import CannotCheck

T = TypeVar("T")
_LONGEST_FOLDER = 60


class _Service:
    def __init__(
        self, provider: str, plugin: Plugin | RemoteStates, answers: Mapping[str, Answer]
    ) -> None:
        self._provider, self._plugin, self._answers = provider, plugin, answers
        self._connections: dict[object, Connection] = {}

    def __mapping__(self) -> dict[str, Handler]:
        return {
            route(self._plugin.protocol, call): Handler(
                partial(self._handle, answer), Cardinality.UNARY_UNARY, Message, Message
            )
            for call, answer in self._answers.items()
        }

    async def _handle(self, answer: Answer, stream: Stream[Message, Message]) -> None:
        # The engine connects anew for each configuration of a provider.
        fresh = Connection(self._provider, self._plugin)
        connection = self._connections.setdefault(stream.peer._transport, fresh)
        try:
            response = await answer(connection, await stream.recv_message() or Message())
        except (Unanswered, CannotCheck) as error:
            raise GRPCError(Status.ABORTED, f"{self._provider}: {error}") from None
        except Exception as error:
            if os.environ.get("STACKMEND_DEBUG"):
                raise
            # Only its kind: the message may hold a value.
            raise GRPCError(Status.INTERNAL, f"stackmend: {type(error).__name__}") from None
        await stream.send_message(response)


class Relay:
    """For one deployment at a time. A cloud's provider goes on running for the next."""

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        # Not under the copies: the path of a socket must be short.
        is_short = len(tempfile.gettempdir()) < _LONGEST_FOLDER
        self._home = tempfile.TemporaryDirectory(prefix="sm-", dir=None if is_short else "/tmp")
        self._plugins: dict[tuple[Path, object], Plugin] = {}
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self.schemas: dict[str, Schema] = {}  # of the providers that were last served

    @contextmanager
    def serving(
        self,
        providers: Mapping[str, Path],
        answers: Mapping[str, Answer],
        folder: Path,
        side: object,
    ) -> Iterator[dict[str, str]]:
        """Gives the variables that send the engine here. `folder` is the root module of `side`."""
        home = Path(self._home.name)
        plugins = {}
        for provider, binary in providers.items():
            # Any other may read files, by paths that start at the root module.
            key, start = (
                ((binary, None), home) if offline().cloud(provider) else ((binary, side), folder)
            )
            plugins[provider] = self._plugins.setdefault(
                key, Plugin(binary, start, home, self._timeout)
            )
        self._wait(_all(plugin.start() for plugin in plugins.values()))
        self.schemas = {provider: plugin.schema for provider, plugin in plugins.items()}
        served: dict[str, Plugin | RemoteStates] = {**plugins, f"hashicorp/{NAME}": RemoteStates()}
        sockets = {provider: str(home / str(at)) for at, provider in enumerate(served)}
        servers = [
            self._wait(_listen(_Service(provider, plugin, answers), sockets[provider]))
            for provider, plugin in served.items()
        ]
        addresses = {
            provider: {
                "Protocol": "grpc",
                "ProtocolVersion": plugin.protocol,
                "Pid": os.getpid(),
                "Test": True,  # the engine must not end this process
                "Addr": {"Network": "unix", "String": sockets[provider]},
            }
            for provider, plugin in served.items()
        }
        try:
            yield {"TF_REATTACH_PROVIDERS": json.dumps(addresses)}
        finally:
            self._wait(_all(map(_close, servers)))

    def end_deployment(self) -> None:
        local = [self._plugins.pop(key) for key in list(self._plugins) if key[1] is not None]
        self._wait(_all(plugin.stop() for plugin in local))
        for plugin in self._plugins.values():
            plugin.answers.clear()

    def close(self) -> None:
        self._wait(_all(plugin.stop() for plugin in self._plugins.values()))
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.run_until_complete(self._loop.shutdown_default_executor())
        self._loop.close()
        self._home.cleanup()

    def _wait(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()


async def _all(work: Iterator[Coroutine[Any, Any, None]]) -> None:
    """None is left running when one fails."""
    for result in await asyncio.gather(*work, return_exceptions=True):
        if result:
            raise result


async def _listen(service: _Service, socket: str) -> Server:
    server = Server([service], codec=Codec())
    await server.start(path=socket)
    return server


async def _close(server: Server) -> None:
    server.close()
    await server.wait_closed()
