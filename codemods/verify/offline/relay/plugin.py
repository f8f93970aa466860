"""A provider's process. It outlives the engine's commands, as starting it is most of a plan."""

import asyncio
import subprocess
from pathlib import Path
from typing import Any

from grpclib.client import Channel, UnaryUnaryMethod
from grpclib.encoding.base import CodecBase
from grpclib.exceptions import GRPCError, StreamTerminatedError

from codemods.verify.offline import isolation
from codemods.verify.offline.relay.schema import Schema
from codemods.verify.offline.wire import Message
from codemods.verify.process import CannotCheck

_HANDSHAKE = {
    "TF_PLUGIN_MAGIC_COOKIE": "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
    "PLUGIN_PROTOCOL_VERSIONS": "5,6",
    **dict.fromkeys(("TF_LOG_SDK", "TF_LOG_SDK_PROTO", "TF_LOG_PROVIDER"), "off"),
}
# A provider doesn't notice that its parent is gone. This ends it when our pipe closes.
_TETHER = ("/bin/sh", "-c", '"$@" & exec >&-; read _; kill -9 $!; wait', "sh")
_IN_PROTOCOL_5 = {
    "GetProviderSchema": "GetSchema",
    "ValidateProviderConfig": "PrepareProviderConfig",
    "ValidateResourceConfig": "ValidateResourceTypeConfig",
    "ValidateDataResourceConfig": "ValidateDataSourceConfig",
    "ConfigureProvider": "Configure",
    "StopProvider": "Stop",
}
# Some retry a call to their cloud for minutes.
_PATIENCE = 20
ERROR, WARNING = 1, 2


class Unanswered(Exception):
    """The provider crashed, or gave up. The message holds none of the user's values."""


class Codec(CodecBase):
    __content_subtype__ = "proto"

    def encode(self, message: Message, message_type: Any) -> bytes:
        return bytes(message)

    def decode(self, data: bytes, message_type: Any) -> Message:
        return Message.read(data)


def route(protocol: int, call: str) -> str:
    name = _IN_PROTOCOL_5.get(call, call) if protocol == 5 else call
    return f"/tfplugin{protocol}.Provider/{name}"


def errors_in(response: Message, field: int) -> list[Message]:
    return [each for each in response.all(field) if each.number(1) == ERROR]


class Plugin:
    """It takes one call at a time, and is configured anew where a call has other settings."""

    schema: Schema
    protocol: int

    def __init__(self, binary: Path, folder: Path, home: Path, timeout: float) -> None:
        self.binary = binary
        self._folder, self._home, self._timeout = folder, home, timeout
        self._turn = asyncio.Lock()
        self._running: tuple[subprocess.Popen[bytes], Channel] | None = None
        self._settings: bytes | None = None
        self.answers: dict[tuple[str, bytes, bytes | None], Message | Unanswered] = {}

    async def start(self) -> None:
        if self._running:
            return
        process = subprocess.Popen(
            [*_TETHER, *isolation.without_network(), self.binary],
            cwd=self._folder,
            env=isolation.environment(self._home) | _HANDSHAKE,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            assert process.stdout
            greeting = asyncio.to_thread(process.stdout.readline)
            _, protocol, _, socket, *_ = (await asyncio.wait_for(greeting, self._timeout)).split(
                b"|"
            )
            self.protocol, self._settings = int(protocol), None
            self._running = process, Channel(path=socket.decode(), codec=Codec())
            if not hasattr(self, "schema") or self.schema.is_needed_first:
                response = await self._send("GetProviderSchema", Message(), self._timeout)
                self.schema = Schema(response, self.protocol)
        except (ValueError, TimeoutError, Unanswered):
            await self.stop()
            _end(process)
            raise CannotCheck(f"the provider {self.binary.name} did not start") from None

    async def stop(self) -> None:
        if running := self._running:
            self._running = None
            running[1].close()
            await asyncio.to_thread(_end, running[0])

    async def call(self, name: str, request: Message, settings: Message | None = None) -> Message:
        """`settings` are a request to configure it. Each question is put only once."""
        wanted = None if settings is None else bytes(settings)
        key = name, bytes(request), wanted
        async with self._turn:
            if key not in self.answers:
                try:
                    await self.start()
                    if settings is not None and wanted != self._settings:
                        await self._configure(settings)
                    self.answers[key] = await self._send(name, request, _PATIENCE)
                except Unanswered as error:
                    self.answers[key] = error
        if isinstance(answer := self.answers[key], Unanswered):
            raise answer
        return answer

    async def _configure(self, settings: Message) -> None:
        self._settings = None
        if errors := errors_in(await self._send("ConfigureProvider", settings, self._timeout), 1):
            raise Unanswered(f"it can't be configured: {errors[0].text(2)}")
        self._settings = bytes(settings)

    async def _send(self, name: str, request: Message, seconds: float) -> Message:
        assert self._running
        method = UnaryUnaryMethod(self._running[1], route(self.protocol, name), Message, Message)
        try:
            return await asyncio.wait_for(method(request), seconds)
        except TimeoutError:
            raise Unanswered("it gave no answer") from None
        except (GRPCError, StreamTerminatedError, OSError):
            await self.stop()
            raise Unanswered("it crashed") from None


def _end(process: subprocess.Popen[bytes]) -> None:
    with process:  # which closes the pipe, and waits
        pass
