"""moto's S3 on loopback, and an environment in which boto3 asks no other address."""

import io
import logging
import os
import threading
import uuid
from dataclasses import dataclass, field

import boto3
import pytest
from moto.moto_server.werkzeug_app import create_backend_app
from moto.s3.models import s3_backends
from werkzeug.serving import make_server


@dataclass
class S3:
    """`intercept(method, key)` may give a status and an error code with which to refuse a request."""

    origin: str = ""
    bucket: str = ""
    requests: list = field(default_factory=list)
    intercept: object = None
    only_md5: bool = False
    """As some other services do, it then refuses any other checksum, and content with no MD5."""

    @property
    def url(self):
        return f"s3://{self.bucket}"

    @property
    def written(self):
        return [key for method, key in self.requests if method not in ("GET", "HEAD")]

    def put(self, key, content):
        boto3.client("s3").put_object(Bucket=self.bucket, Key=key, Body=content)

    def objects(self):
        """Each key's bytes, type and cache, straight from moto's store."""
        keys = s3_backends["123456789012"]["aws"].get_bucket(self.bucket).keys
        stored = {key: keys[key] for key in list(keys)}
        headers = {key: {name.lower(): value for name, value in each.metadata.items()} for key, each in stored.items()}
        return {
            key: (each.value, headers[key].get("content-type"), headers[key].get("cache-control"))
            for key, each in stored.items()
        }


def _has_only_md5(environ):
    has_md5 = "HTTP_CONTENT_MD5" in environ or environ["REQUEST_METHOD"] not in ("PUT", "POST")
    return has_md5 and not any("CHECKSUM" in name for name in environ)


@pytest.fixture
def s3(monkeypatch, tmp_path):
    service, moto, lock = S3(bucket=f"bible-{uuid.uuid4().hex}"), create_backend_app("s3"), threading.Lock()

    def app(environ, start_response):
        request = environ["REQUEST_METHOD"], environ["PATH_INFO"][1:].partition("/")[2]
        environ["wsgi.input"] = io.BytesIO(environ["wsgi.input"].read(int(environ.get("CONTENT_LENGTH") or 0)))
        with lock:
            service.requests.append(request)
            refusal = service.intercept and service.intercept(*request)
            if service.only_md5 and not _has_only_md5(environ):
                refusal = 403, "SignatureDoesNotMatch"
            if refusal:
                start_response(f"{refusal[0]} Refused", [("Content-Type", "application/xml")])
                return [f"<Error><Code>{refusal[1]}</Code><Message>Refused</Message></Error>".encode()]
            return moto(environ, start_response)

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    service.origin = f"http://127.0.0.1:{server.port}"
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    variables = {
        "AWS_ACCESS_KEY_ID": "testing",
        "AWS_SECRET_ACCESS_KEY": "testing",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_ENDPOINT_URL": service.origin,
        "AWS_EC2_METADATA_DISABLED": "true",
        "no_proxy": "127.0.0.1",
    }
    no_files = dict.fromkeys(("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE", "BOTO_CONFIG"), str(tmp_path / "none"))
    for name, value in (variables | no_files).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(boto3, "DEFAULT_SESSION", None)
    boto3.client("s3").create_bucket(Bucket=service.bucket)
    service.requests.clear()
    yield service
    server.shutdown()
    server.server_close()
