"""Reads every bucket's settings back from an emulator, in a form that can be compared."""

from urllib.error import HTTPError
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
        is_default = (tag, text) == ("ExpiredObjectDeleteMarker", "false")
        return f"{tag}={text}" if text and not is_default else ""
    children = sorted(filter(None, map(_meaning, element)))
    return f"{tag}({', '.join(children)})" if children else ""
