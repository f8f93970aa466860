"""moto, behind a proxy that makes up for what it gets wrong about bucket settings."""

import threading
from contextlib import contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from tests.support.terraform import moto

# moto drops the first and rewrites the second, so these are given back as they were sent.
KEPT = ("requestPayment", "replication")
# moto names one account as the owner of the buckets, and another as the owner of their ACLs.
BUCKET_OWNER = b"bcaf1ffd86f41161ca5fb16fd081034f"
ACL_OWNER = b"75aa57f09aa0c8caeab4f8c24e99d10f8e7faeebf76c078efc7c6caea54ba06a"


@contextmanager
def s3_emulator():
    """Runs an empty one, and gives its URL."""
    kept = {}

    class Proxy(BaseHTTPRequestHandler):
        def forward(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            emulator = HTTPConnection(urlsplit(behind).netloc)
            emulator.request(self.command, self.path, sent, dict(self.headers))
            response = emulator.getresponse()
            body = response.read().replace(BUCKET_OWNER, ACL_OWNER)
            emulator.close()
            target = urlsplit(self.path)
            key = target.path.strip("/"), target.query.partition("=")[0]
            if key[1] in KEPT and self.command != "GET":
                kept[key] = sent
            elif key[1] in KEPT:
                body = kept.get(key) or body
            self.send_response_only(response.status)
            for name, value in response.getheaders():
                is_ours = name.lower() == "content-length" and self.command != "HEAD"
                self.send_header(name, str(len(body)) if is_ours else value)
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = forward

    class Server(ThreadingHTTPServer):
        request_queue_size = 128

    with moto() as behind, Server(("127.0.0.1", 0), Proxy) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
