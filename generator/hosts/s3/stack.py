"""A folder that `sam deploy` takes: the CloudFormation template, and the resolver's code.

One CloudFront distribution has two origins: the bucket and, for what the bucket lacks, a Lambda function's URL.
Lambda@Edge would run for files too.
"""

import json
import shlex
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from generator import bundled
from generator.errors import OutputError
from generator.hosts import deploy_folder, rewrites
from generator.hosts.s3 import ledger
from generator.output.files import Files
from generator.protocol.tables import SiteTable

TEMPLATE = "template.json"
MAX_FUNCTION_BYTES = 10_000
YEAR = 365 * 24 * 60 * 60

Json = dict[str, Any]

_OBJECTS = {"Fn::Sub": "${Bucket.Arn}/*"}
_FORWARDED = ("Content-Type", "Origin", "X-Forwarded-Host", "MCP-Protocol-Version", "Mcp-Method", "Mcp-Name")
"""The headers that /mcp needs. CloudFront passes on no other, and no cached answer depends on these."""


def write(folder: Path, site: SiteTable, out: Path) -> None:
    deploy_folder.write(folder, out, partial(_files, _template(site)), last=TEMPLATE)


def command(out: Path) -> str:
    return (
        f"sam deploy --template-file {shlex.quote(str(out / TEMPLATE))} --stack-name bible --region us-east-1 "
        "--resolve-s3 --capabilities CAPABILITY_IAM --no-fail-on-empty-changeset "
        "--parameter-overrides BucketName=my-bible"
    )


def _files(template: Json) -> Files:
    yield from deploy_folder.resolver("aws/lambda.js", "resolver/")
    yield from deploy_folder.copies(bundled.EDGE, ["aws/function-url.js", "package.json"], "resolver/")
    yield deploy_folder.json_file(TEMPLATE, template)


def _template(site: SiteTable) -> Json:
    host = urlsplit(site["base"]).hostname
    return {
        "AWSTemplateFormatVersion": "2010-09-09",
        "Transform": "AWS::Serverless-2016-10-31",
        "Description": "A harness site. `harness host s3` writes this file.",
        "Parameters": {
            "BucketName": {
                "Type": "String",
                "Description": "A name for the new bucket, with no dots.",
                "AllowedPattern": "[a-z0-9][a-z0-9-]{1,61}[a-z0-9]",
            },
            "CertificateArn": {
                "Type": "String",
                "Description": f"A certificate for {host}, from ACM in us-east-1, if that is your own domain.",
                "Default": "",
            },
        },
        "Conditions": {"OwnDomain": {"Fn::Not": [{"Fn::Equals": [{"Ref": "CertificateArn"}, ""]}]}},
        "Resources": _bucket() | _resolver() | _distribution(site, host),
        "Outputs": {"Url": {"Value": {"Fn::Sub": "https://${Distribution.DomainName}"}}},
    }


def _resource(kind: str, **properties: object) -> Json:
    return {"Type": f"AWS::{kind}", "Properties": properties}


def _policy(*statements: Json) -> Json:
    return {"Version": "2012-10-17", "Statement": list(statements)}


def _bucket() -> Json:
    """It is private, and outlives the stack."""
    reading = {"Principal": {"Service": "cloudfront.amazonaws.com"}, "Action": "s3:GetObject"}
    ours = {"Fn::Sub": "arn:${AWS::Partition}:cloudfront::${AWS::AccountId}:distribution/${Distribution}"}
    policy = _policy(
        {"Effect": "Allow", **reading, "Resource": _OBJECTS, "Condition": {"StringEquals": {"AWS:SourceArn": ours}}},
        {"Effect": "Deny", **reading, "Resource": {"Fn::Sub": f"${{Bucket.Arn}}/{ledger.FOLDER}*"}},
    )
    access = {
        "Name": {"Ref": "AWS::StackName"},
        "OriginAccessControlOriginType": "s3",
        "SigningBehavior": "always",
        "SigningProtocol": "sigv4",
    }
    kept = {"DeletionPolicy": "RetainExceptOnCreate", "UpdateReplacePolicy": "Retain"}
    return {
        "Bucket": _resource("S3::Bucket", BucketName={"Ref": "BucketName"}) | kept,
        "BucketPolicy": _resource("S3::BucketPolicy", Bucket={"Ref": "Bucket"}, PolicyDocument=policy),
        "BucketAccess": _resource("CloudFront::OriginAccessControl", OriginAccessControlConfig=access),
    }


def _resolver() -> Json:
    """Its URL is public, as all that it gives is. CloudFront signs a POST only if it comes with its own hash."""
    services = {"Service": "lambda.amazonaws.com"}
    reading = _policy(
        {"Effect": "Allow", "Action": "s3:GetObject", "Resource": _OBJECTS},
        # Without this, S3 gives 403 for a missing key, and a miss would look like a failure.
        {"Effect": "Allow", "Action": "s3:ListBucket", "Resource": {"Fn::GetAtt": "Bucket.Arn"}},
    )
    anyone = {"FunctionName": {"Ref": "Resolver"}, "Principal": "*"}
    return {
        "ResolverRole": _resource(
            "IAM::Role",
            AssumeRolePolicyDocument=_policy({"Effect": "Allow", "Principal": services, "Action": "sts:AssumeRole"}),
            ManagedPolicyArns=[
                {"Fn::Sub": "arn:${AWS::Partition}:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole"}
            ],
            Policies=[{"PolicyName": "read-site", "PolicyDocument": reading}],
        ),
        "Resolver": _resource(
            "Serverless::Function",
            CodeUri="resolver",
            Handler="aws/lambda.handler",
            Runtime="nodejs22.x",
            MemorySize=512,
            Timeout=25,
            Role={"Fn::GetAtt": "ResolverRole.Arn"},
            Environment={"Variables": {"BUCKET": {"Ref": "Bucket"}}},
        ),
        "ResolverUrl": _resource("Lambda::Url", TargetFunctionArn={"Fn::GetAtt": "Resolver.Arn"}, AuthType="NONE"),
        # A function's URL needs both of these.
        "MayCallUrl": _resource(
            "Lambda::Permission", **anyone, Action="lambda:InvokeFunctionUrl", FunctionUrlAuthType="NONE"
        ),
        "MayInvokeByUrl": _resource(
            "Lambda::Permission", **anyone, Action="lambda:InvokeFunction", InvokedViaFunctionUrl=True
        ),
    }


def _distribution(site: SiteTable, host: str | None) -> Json:
    cache = {
        "Name": {"Ref": "AWS::StackName"},
        "MinTTL": 0,
        "DefaultTTL": 0,
        "MaxTTL": YEAR,
        "ParametersInCacheKeyAndForwardedToOrigin": {
            "QueryStringsConfig": {"QueryStringBehavior": "all"},
            "HeadersConfig": {"HeaderBehavior": "none"},
            "CookiesConfig": {"CookieBehavior": "none"},
            "EnableAcceptEncodingGzip": True,
            "EnableAcceptEncodingBrotli": True,
        },
    }
    forwarding = {
        "Name": {"Ref": "AWS::StackName"},
        "HeadersConfig": {"HeaderBehavior": "whitelist", "Headers": _FORWARDED},
        "QueryStringsConfig": {"QueryStringBehavior": "all"},
        "CookiesConfig": {"CookieBehavior": "none"},
    }
    bucket = {
        "Id": "bucket",
        "DomainName": {"Fn::GetAtt": "Bucket.RegionalDomainName"},
        "S3OriginConfig": {"OriginAccessIdentity": ""},
        "OriginAccessControlId": {"Ref": "BucketAccess"},
    }
    resolver = {
        "Id": "resolver",
        "DomainName": {"Fn::Select": [2, {"Fn::Split": ["/", {"Fn::GetAtt": "ResolverUrl.FunctionUrl"}]}]},
        "CustomOriginConfig": {"OriginProtocolPolicy": "https-only", "OriginSSLProtocols": ["TLSv1.2"]},
    }
    triggers = [
        {"EventType": event, "FunctionARN": {"Fn::GetAtt": "Viewer.FunctionARN"}}
        for event in ("viewer-request", "viewer-response")
    ]
    certificate = {
        "AcmCertificateArn": {"Ref": "CertificateArn"},
        "SslSupportMethod": "sni-only",
        "MinimumProtocolVersion": "TLSv1.2_2021",
    }
    return {
        "CachePolicy": _resource("CloudFront::CachePolicy", CachePolicyConfig=cache),
        "Forwarding": _resource("CloudFront::OriginRequestPolicy", OriginRequestPolicyConfig=forwarding),
        "Viewer": _resource(
            "CloudFront::Function",
            Name={"Ref": "AWS::StackName"},
            AutoPublish=True,
            FunctionConfig={"Comment": "Files first, and their headers", "Runtime": "cloudfront-js-2.0"},
            FunctionCode=_viewer_code(site),
        ),
        "Distribution": _resource(
            "CloudFront::Distribution",
            DistributionConfig={
                "Enabled": True,
                "HttpVersion": "http2and3",
                "Aliases": {"Fn::If": ["OwnDomain", [host], {"Ref": "AWS::NoValue"}]},
                "ViewerCertificate": {"Fn::If": ["OwnDomain", certificate, {"CloudFrontDefaultCertificate": True}]},
                "Origins": [bucket, resolver],
                # A standing origin group would forbid POST, so the function makes one for each read.
                "DefaultCacheBehavior": {
                    "AllowedMethods": ["GET", "HEAD", "OPTIONS", "PUT", "PATCH", "POST", "DELETE"],
                    "CachePolicyId": {"Ref": "CachePolicy"},
                    "OriginRequestPolicyId": {"Ref": "Forwarding"},
                    "ViewerProtocolPolicy": "redirect-to-https",
                    "TargetOriginId": "resolver",
                    "Compress": True,
                    "FunctionAssociations": triggers,
                },
            },
        ),
    }


def _viewer_code(site: SiteTable) -> str:
    table = rewrites.table(site)
    drafts = {source: facts["root"] for source, facts in site["sources"].items() if not facts["pinned"]}
    settings = {
        "base": [asdict(rewrites.regex(rule)) for rule in table.base],
        "byQuery": asdict(rewrites.regex(table.by_query)),
        "queryValue": rewrites.QUERY_VALUE,
        "moves": [asdict(rewrites.regex(rule)) for rule in table.moves],
        "every": site["headers"]["every"],
        "page": site["headers"]["page"],
        "draftRoots": drafts,
    }
    code = (bundled.EDGE / "aws/viewer.js").read_text("utf-8").replace('JSON.parse("{}")', json.dumps(settings))
    if len(code.encode()) > MAX_FUNCTION_BYTES:
        raise OutputError(f"The roots of {len(drafts)} drafts do not fit in a CloudFront Function's 10 KB. Pin some.")
    return code
