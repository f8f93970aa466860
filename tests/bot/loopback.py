"""An HTTP server on loopback that records what it is asked."""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl


@dataclass
class Call:
    method: str
    path: str
    query_string: str
    headers: Message
    content: bytes

    @property
    def query(self):
        return dict(parse_qsl(self.query_string))

    @property
    def fields(self):
        return json.loads(self.content)


@dataclass
class Reply:
    status: int
    body: object = b""
    headers: dict = field(default_factory=dict)


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        path, _, query = self.path.partition("?")
        content = self.rfile.read(int(self.headers.get("content-length", 0)))
        call = Call(self.command, path, query, self.headers, content)
        self.server.calls.append(call)
        reply = self.server.respond(call)
        if reply is None:
            return  # The connection drops.
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        for name, value in {"Content-Length": len(body), **reply.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PUT = do_PATCH = answer

    def log_message(self, *args):
        pass


@contextmanager
def serving(respond):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.respond = respond
        server.calls = []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
