"""A site's host, asked only for what may have changed."""

import threading
from collections import OrderedDict
from collections.abc import Mapping

import httpx

from generator.client.errors import Error
from generator.errors import SiteError
from generator.fetch.remote import Remote

MAX_CACHED_BYTES = 32 * 2**20


class CachingRemote(Remote):
    """Keeps the most recently used responses. One that is immutable is not asked for again, and others by ETag."""

    def __init__(self, url: str) -> None:
        super().__init__(url)
        self._responses: OrderedDict[str, httpx.Response] = OrderedDict()
        self._cached_bytes = 0
        self._lock = threading.RLock()
        """One call may read several files at once."""

    def request(
        self, path: str, method: str = "GET", headers: Mapping[str, str] | None = None, body: bytes | None = None
    ) -> httpx.Response:
        if method != "GET":
            return super().request(path, method, headers, body)
        response = kept = self._take(path)
        if not (response and _is_immutable(response)):
            condition = {"If-None-Match": kept.headers["ETag"]} if kept and "ETag" in kept.headers else {}
            response = super().request(path, headers={**(headers or {}), **condition})
            if kept and response.status_code == 304:
                response = kept
        if response.status_code == 200 and ("ETag" in response.headers or _is_immutable(response)):
            self._keep(path, response)
        return response

    def read(self, path: str) -> bytes | None:
        try:
            return super().read(path)
        except SiteError as error:
            raise Error("site_unreachable", str(error)) from None

    def forget_immutable(self) -> None:
        """A new deployment may have other bytes at any address."""
        with self._lock:
            for path in [path for path, response in self._responses.items() if _is_immutable(response)]:
                self._take(path)

    def _take(self, path: str) -> httpx.Response | None:
        with self._lock:
            if response := self._responses.pop(path, None):
                self._cached_bytes -= len(response.content)
            return response

    def _keep(self, path: str, response: httpx.Response) -> None:
        with self._lock:
            self._responses[path] = response
            self._cached_bytes += len(response.content)
            while self._cached_bytes > MAX_CACHED_BYTES:
                self._take(next(iter(self._responses)))


def _is_immutable(response: httpx.Response) -> bool:
    return "immutable" in response.headers.get("Cache-Control", "")
