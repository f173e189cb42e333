"""Talks to one origin, wherever its documents and redirects may point."""

import secrets
from collections.abc import Mapping

import httpx

from generator import __version__
from generator.errors import SiteError
from generator.fetch import logins
from generator.fetch.reader import MAX_BYTES
from generator.protocol.linker import SITE_ONLY_HEADER

MAX_REDIRECTS = 5


class Remote:
    whole = False

    def __init__(self, url: str) -> None:
        self.base = url.rstrip("/")
        self.default: str | None = None
        """Once it is known, the default source is asked for by id, which no cache can confuse with an earlier one."""
        try:
            self._origin = _origin(httpx.URL(url))
        except httpx.InvalidURL as error:
            raise SiteError(f"{url} is not a URL: {error}.") from None
        headers = {"User-Agent": f"harness/{__version__}", "Accept-Encoding": "identity", SITE_ONLY_HEADER: "1"}
        self._client = httpx.Client(headers=headers, timeout=30)

    def request(
        self, path: str, method: str = "GET", headers: Mapping[str, str] | None = None, body: bytes | None = None
    ) -> httpx.Response:
        try:
            request = self._client.build_request(method, f"{self.base}/{path}", headers=headers, content=body)
            for _ in range(MAX_REDIRECTS):
                response = self._receive(request)
                if not response.has_redirect_location:
                    return response
                target = request.url.join(response.headers["Location"])
                if _origin(target) != self._origin:
                    elsewhere = f"{request.url} redirects to another site, {target}. Give that site's address."
                    raise SiteError(logins.refusal(response) or elsewhere)
                request = self._client.build_request(method, target, headers=headers, content=body)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise SiteError(f"Cannot reach {self.base}/{path}: {error}.") from None
        raise SiteError(f"{self.base}/{path} redirects in a circle.")

    def read(self, path: str) -> bytes | None:
        by_id = f"?source={self.default}" if self.default and path.startswith("api/v1/") and "." in path else ""
        # At 127.0.0.1, harnessd gives the home page only to a client that asks for HTML.
        headers = {} if path else {"Accept": "text/html"}
        # A plain file host has no rewrite for the list of books, and every host has its file.
        response = self.request(f"{path}.json" if path.endswith("api/v1/books") else path + by_id, headers=headers)
        # A password's form may come with a 200.
        may_be_a_login = response.status_code in (401, 403) or (response.status_code == 200 and path.endswith(".json"))
        if may_be_a_login and (login := logins.refusal(response)):
            raise SiteError(login)
        if response.status_code not in (200, 404):
            raise SiteError(f"{self.name(path)} answered {response.status_code}.")
        return response.content if response.status_code == 200 else None

    def request_past_caches(self, path: str) -> httpx.Response:
        """No cache has seen this query, and the site ignores it."""
        return self.request(f"{path}?fresh={secrets.token_hex(8)}", headers={"Cache-Control": "no-cache"})

    def name(self, path: str) -> str:
        return f"{self.base}/{path}"

    def listing(self, path: str) -> list[str]:
        return []

    def close(self) -> None:
        self._client.close()

    def _receive(self, request: httpx.Request) -> httpx.Response:
        response, content = self._client.send(request, stream=True), bytearray()
        try:
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > MAX_BYTES:
                    raise SiteError(f"{request.url} is over {MAX_BYTES >> 20} MB, which no file of a site is.")
        finally:
            response.close()
        whole = httpx.Response(response.status_code, content=bytes(content), request=request)
        whole.headers = response.headers
        return whole


def _origin(url: httpx.URL) -> tuple[str, str, int | None]:
    return url.scheme, url.host, url.port
