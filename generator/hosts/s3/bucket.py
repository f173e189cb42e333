"""The part of a bucket that a site goes to. Only this module knows boto3."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from hashlib import md5
from typing import Any, TypeVar

from generator.errors import InputError, OutputError
from generator.progress import Progress

T = TypeVar("T")
R = TypeVar("R")

CONNECTIONS = 32


class Bucket:
    """Keys are given without the prefix."""

    def __init__(self, name: str, prefix: str) -> None:
        try:
            import boto3
            from botocore.config import Config
        except ImportError:
            raise InputError("Deploying to S3 needs boto3. Install it with `pip install boto3`.") from None
        if "request_checksum_calculation" not in Config.OPTION_DEFAULTS:
            raise InputError("Deploying to S3 needs boto3 1.36 or later. Run `pip install --upgrade boto3`.")
        self.name, self.prefix, self.url = name, prefix, f"s3://{name}/{prefix}"
        with self._explained():
            config = Config(
                max_pool_connections=CONNECTIONS,
                retries={"mode": "standard"},
                # Some services refuse boto3's own checksums. All take the MD5 that `put` sends.
                request_checksum_calculation="when_required",
                response_checksum_validation="when_required",
            )
            try:
                self._client: Any = boto3.Session().client("s3", config=config)
            except ValueError as error:
                raise InputError(f"{error}. AWS_ENDPOINT_URL must be a whole address, with https://.") from None

    def etags(self, start: str = "") -> dict[str, str]:
        """Of the objects whose keys start so."""
        with self._explained():
            pages = self._client.get_paginator("list_objects_v2").paginate(Bucket=self.name, Prefix=self.prefix + start)
            listed = (each for page in pages for each in page.get("Contents", ()))
            return {each["Key"].removeprefix(self.prefix): each["ETag"].strip('"') for each in listed}

    def read(self, key: str) -> bytes:
        with self._explained(key):
            return bytes(self._client.get_object(Bucket=self.name, Key=self.prefix + key)["Body"].read())

    def metadata(self, key: str) -> dict[str, str]:
        with self._explained(key):
            found = self._client.head_object(Bucket=self.name, Key=self.prefix + key)["Metadata"]
        return {name.lower(): value for name, value in found.items()}

    def put(self, key: str, content: bytes, kind: str, cache: str, metadata: dict[str, str]) -> str:
        """Returns the object's ETag."""
        digest = b64encode(md5(content, usedforsecurity=False).digest()).decode()
        headers = {"ContentType": kind, "CacheControl": cache, "Metadata": metadata, "ContentMD5": digest}
        with self._explained(key):
            answer = self._client.put_object(Bucket=self.name, Key=self.prefix + key, Body=content, **headers)
        return str(answer["ETag"]).strip('"')

    def copy(self, origin: str, key: str) -> str:
        """With its headers and metadata. Returns the new object's ETag."""
        with self._explained(key):
            source = {"Bucket": self.name, "Key": self.prefix + origin}
            answer = self._client.copy_object(Bucket=self.name, Key=self.prefix + key, CopySource=source)
        return str(answer["CopyObjectResult"]["ETag"]).strip('"')

    def delete(self, key: str) -> None:
        """One at a time, as boto3 sends a list of keys only with a checksum that some services refuse."""
        with self._explained(key):
            self._client.delete_object(Bucket=self.name, Key=self.prefix + key)

    @contextmanager
    def _explained(self, key: str = "") -> Iterator[None]:
        from botocore import exceptions

        try:
            yield
        except (exceptions.NoCredentialsError, exceptions.PartialCredentialsError):
            raise InputError(
                "No AWS credentials were found. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE."
            ) from None
        except exceptions.ClientError as error:
            raise OutputError(self._refusal(key, error.response.get("Error", {}))) from None
        except exceptions.BotoCoreError as error:
            raise OutputError(f"{self.url}{key}: {error}. Mend that and deploy again.") from None

    def _refusal(self, key: str, error: Any) -> str:
        code = error.get("Code")
        if code == "NoSuchBucket":
            return f"There is no bucket named {self.name}. Create it, as the template of `harness host s3` does."
        if code in ("InvalidAccessKeyId", "SignatureDoesNotMatch", "ExpiredToken", "InvalidToken"):
            return f"{self.url}: the AWS credentials are wrong or have expired ({code}). Renew them."
        if code in ("AccessDenied", "403"):
            return (
                f"{self.url}{key}: access is denied. The credentials need s3:ListBucket on the bucket, and "
                "s3:GetObject, s3:PutObject and s3:DeleteObject on its objects."
            )
        return f"{self.url}{key}: S3 answered {code}: {error.get('Message')}. Deploy again to go on from here."


def in_parallel(call: Callable[[T], R], items: Sequence[T], label: str, progress: Progress) -> list[R]:
    if not items:
        return []
    pool = ThreadPoolExecutor(CONNECTIONS)
    try:
        return list(progress.count(pool.map(call, items), len(items), label))
    finally:
        pool.shutdown(cancel_futures=True)
