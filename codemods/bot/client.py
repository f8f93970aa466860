"""A JSON API client that keeps its token to one host and never waits without a bound."""

import time
from collections.abc import Iterator, Mapping
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from codemods.errors import StackmendError
from codemods.version import __version__

TIMEOUT = 30.0
ATTEMPTS = 4
LONGEST_WAIT = 120.0
_MAX_REDIRECTS = 5
_MAX_PAGES = 1000
_PASSING_FAULTS = frozenset({500, 502, 503, 504})


class ApiError(StackmendError):
    """The forge answered, and refused."""

    def __init__(self, request: str, status: int, detail: str) -> None:
        super().__init__(f"{request} answered {status}: {detail}")
        self.status = status
        self.detail = detail


def new_client(headers: Mapping[str, str]) -> httpx.Client:
    """It trusts the system's authorities too, as git does: a company's forge often needs that."""
    trust = httpx.create_ssl_context()
    trust.load_default_certs()
    agent = {"User-Agent": f"stackmend/{__version__}"}
    return httpx.Client(headers={**agent, **headers}, timeout=TIMEOUT, verify=trust)


class Api:
    def __init__(self, url: str, token: str, headers: Mapping[str, str]) -> None:
        self._url = url
        self._token = token
        self._client = new_client(headers)

    def close(self) -> None:
        self._client.close()

    def call(self, method: str, path: str, body: Mapping[str, Any] | None = None) -> Any:
        return self._json(self._send(method, httpx.URL(self._url + path), body))

    def each(self, path: str, query: Mapping[str, str]) -> Iterator[Any]:
        """Every item of a paged list."""
        url = httpx.URL(self._url + path, params=query)
        for _ in range(_MAX_PAGES):
            response = self._send("GET", url, None)
            items = self._json(response)
            if not isinstance(items, list):
                raise StackmendError(f"{url} did not answer a list; check --api-url and --forge")
            yield from items
            if link := response.links.get("next"):
                # The link names the forge's public address, which may not be the one we use.
                url = url.copy_merge_params(httpx.URL(link["url"]).params)
            elif page := response.headers.get("x-next-page"):
                url = url.copy_set_param("page", page)
            else:
                return
        raise StackmendError(f"{url} has more than {_MAX_PAGES} pages")

    def _send(self, method: str, url: httpx.URL, body: Mapping[str, Any] | None) -> httpx.Response:
        for _ in range(_MAX_REDIRECTS):
            response = self._persist(method, url, body)
            if response.is_success:
                return response
            if not response.has_redirect_location:
                raise ApiError(f"{method} {url}", response.status_code, self._detail(response))
            moved = url.join(response.headers["location"])
            if (moved.scheme, moved.netloc) != (url.scheme, url.netloc):
                raise StackmendError(
                    f"{self._url} redirects to {moved.scheme}://{moved.netloc.decode()}, where the"
                    " token is not sent; if the forge has moved, name it with --api-url"
                )
            url = moved
        raise StackmendError(f"{url} redirects without end; check --api-url")

    def _persist(
        self, method: str, url: httpx.URL, body: Mapping[str, Any] | None
    ) -> httpx.Response:
        """Repeating is safe: a forge refuses a second pull request, and the rest sets values."""
        for attempt in range(ATTEMPTS):
            pause = 2.0**attempt
            try:
                response = self._client.request(method, url, json=body)
            except httpx.RequestError as error:
                problem = self._scrub(str(error)) or type(error).__name__
            else:
                limit = _rate_limit_wait(response, attempt)
                if limit is None and response.status_code not in _PASSING_FAULTS:
                    return response
                problem = f"{response.status_code}: {self._detail(response)}"
                if limit is not None and limit > LONGEST_WAIT:
                    raise StackmendError(
                        f"the rate limit of {url.host} lifts in {limit / 60:.0f} minutes;"
                        " run again then"
                    )
                pause = pause if limit is None else limit
            if attempt < ATTEMPTS - 1:
                time.sleep(pause)
        raise StackmendError(f"{method} {url} failed {ATTEMPTS} times, lastly with {problem}")

    def _json(self, response: httpx.Response) -> Any:
        try:
            return response.json()
        except ValueError:
            raise StackmendError(f"{response.url} did not answer JSON; check --api-url") from None

    def _detail(self, response: httpx.Response) -> str:
        try:
            reply = response.json()
        except ValueError:
            reply = None
        if not isinstance(reply, dict):
            return response.reason_phrase
        keys = ("message", "errors", "error", "error_description")
        return self._scrub("; ".join(_words(reply[key]) for key in keys if reply.get(key)))[:500]

    def _scrub(self, text: str) -> str:
        return text.replace(self._token, "***")


def _words(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(map(_words, value))
    if isinstance(value, dict):
        fields = (f"{key} {_words(item)}" for key, item in value.items())
        return str(value.get("message") or ", ".join(fields))
    return str(value)


def _rate_limit_wait(response: httpx.Response, attempt: int) -> float | None:
    """The seconds that the forge asks us to wait, if that is why it refused."""
    if response.status_code not in (403, 429, 503):
        return None
    headers = response.headers
    try:
        if after := headers.get("retry-after"):
            if after.isdigit():
                return float(after)
            return _until(parsedate_to_datetime(after).timestamp())
        for prefix in ("x-ratelimit", "ratelimit"):
            if headers.get(f"{prefix}-remaining") == "0":
                return _until(float(headers.get(f"{prefix}-reset", "")))
    except ValueError:
        pass
    # GitHub's secondary limits may name no time, and its docs then ask for a minute, doubling.
    is_limit = response.status_code == 429 or "rate limit" in response.text.lower()
    return 60.0 * 2.0**attempt if is_limit else None


def _until(moment: float) -> float:
    return max(moment - time.time(), 0) + 1
