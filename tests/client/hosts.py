"""A plain file host in this process, which records what it is asked."""

import threading
from contextlib import contextmanager
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class _Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def do_GET(self):
        host, path = self.server, urlsplit(self.path).path[1:]
        body = (host.folder / path).read_bytes() if (host.folder / path).is_file() else None
        etag = f'"{sha256(body or b"").hexdigest()}"'
        status = host.failure or (404 if body is None else 304 if self.headers["If-None-Match"] == etag else 200)
        host.log.append((status, path))
        self.send_response(status)
        self.send_header("ETag", etag)
        if host.immutable and "api/v1/" in path:
            self.send_header("Cache-Control", "public, max-age=31536000, immutable")
        self.send_header("Content-Length", str(len(body)) if status == 200 else "0")
        self.end_headers()
        self.wfile.write(body if status == 200 else b"")

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """Set `folder` to deploy another site, and `failure` to answer everything with that status."""

    def __init__(self, folder, immutable):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.immutable, self.failure, self.log = folder, immutable, None, []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def asked(self, part=""):
        """The status of each request so far whose path has `part` in it."""
        return [status for status, path in self.log if part in path]


@contextmanager
def hosting(folder, immutable=False):
    with Host(folder, immutable) as host:
        threading.Thread(target=host.serve_forever, args=(0.01,)).start()
        try:
            yield host
        finally:
            host.shutdown()
