"""Reads every bucket's settings back from an emulator, in a form that can be compared."""

import threading
from contextlib import contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener
from xml.etree import ElementTree

SUBRESOURCES = (
    "accelerate acl cors encryption lifecycle logging object-lock policy replication "
    "requestPayment versioning website"
)
# The emulator picks the service from the signature's scope, and checks nothing else.
AUTHORIZATION = "AWS4-HMAC-SHA256 Credential=testing/20300101/us-east-1/s3/aws4_request"


def live_settings(url):
    """`{(bucket, subresource): value}` for all that is set."""
    buckets = [name.text for name in ElementTree.fromstring(_get(url)).iterfind(".//{*}Name")]
    bodies = {
        (bucket, subresource): _get(f"{url}/{bucket}?{subresource}")
        for bucket in buckets
        for subresource in SUBRESOURCES.split()
    }
    return {
        key: body if key[1] == "policy" else _meaning(ElementTree.fromstring(body))
        for key, body in bodies.items()
        if body
    }


@contextmanager
def recording(url):
    """A proxy for the emulator; gives its URL, and the last XML put to each subresource."""
    sent = {}

    class Proxy(BaseHTTPRequestHandler):
        def forward(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            target = urlsplit(self.path)
            if self.command == "PUT" and body.startswith(b"<"):
                key = target.path.strip("/"), target.query.rstrip("=")
                sent[key] = _meaning(ElementTree.fromstring(body))
            emulator = HTTPConnection(urlsplit(url).netloc)
            emulator.request(self.command, self.path, body, dict(self.headers))
            response = emulator.getresponse()
            self.send_response_only(response.status)
            for name, value in response.getheaders():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(response.read())
            emulator.close()

        do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = forward

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", sent
        finally:
            server.shutdown()


def _get(url):
    request = Request(url, headers={"Authorization": AUTHORIZATION})
    try:
        with build_opener(ProxyHandler({})).open(request) as response:
            return response.read().decode().strip()
    except HTTPError as error:
        if error.code != 404:
            raise
        return None


def _meaning(element):
    """Leaves as `path=text`, grouped by parent and sorted. Empty ones mean nothing to S3."""
    tag = element.tag.rpartition("}")[2]
    if len(element) == 0:
        text = (element.text or "").strip()
        return f"{tag}={text}" if text else ""
    children = sorted(filter(None, map(_meaning, element)))
    return f"{tag}({', '.join(children)})" if children else ""
