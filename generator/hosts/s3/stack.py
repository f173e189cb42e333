"""A folder that `sam deploy` takes: the CloudFormation template, and the resolver's code.

Lambda@Edge runs for all that its cache behaviour fetches, files too. So the resolver has a distribution of its own,
which the site's distribution asks only when the bucket has no answer.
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
_BUCKET_ORIGIN = {
    "Id": "bucket",
    "DomainName": {"Fn::GetAtt": "Bucket.RegionalDomainName"},
    "S3OriginConfig": {"OriginAccessIdentity": ""},
}
_BEHAVIOR = {
    "AllowedMethods": ["GET", "HEAD", "OPTIONS", "PUT", "PATCH", "POST", "DELETE"],
    "CachePolicyId": {"Ref": "CachePolicy"},
    "ViewerProtocolPolicy": "redirect-to-https",
}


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
    yield from deploy_folder.copies(bundled.EDGE, ["aws/origin-request.js", "package.json"], "resolver/")
    yield deploy_folder.json_file(TEMPLATE, template)


def _template(site: SiteTable) -> Json:
    host = urlsplit(site["base"]).hostname
    in_region = {"Fn::Equals": [{"Ref": "AWS::Region"}, "us-east-1"]}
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
                "Description": f"An ACM certificate for {host}. Without one, the site has only CloudFront's name.",
                "Default": "",
            },
        },
        "Rules": {
            "Region": {"Assertions": [{"Assert": in_region, "AssertDescription": "Lambda@Edge needs us-east-1."}]}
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
    services = {"Service": ["lambda.amazonaws.com", "edgelambda.amazonaws.com"]}
    reading = _policy(
        {"Effect": "Allow", "Action": "s3:GetObject", "Resource": _OBJECTS},
        # Without this, S3 gives 403 for a missing key, and a miss would look like a failure.
        {"Effect": "Allow", "Action": "s3:ListBucket", "Resource": {"Fn::GetAtt": "Bucket.Arn"}},
    )
    trigger = {"EventType": "origin-request", "IncludeBody": True, "LambdaFunctionARN": {"Ref": "Resolver.Version"}}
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
            # Lambda@Edge takes only a numbered version. This publishes one whenever the code changes.
            AutoPublishAlias="live",
        ),
        "ResolverDistribution": _resource(
            "CloudFront::Distribution",
            DistributionConfig={
                "Enabled": True,
                "Comment": "The resolver. The function answers every request; the origin only names the bucket.",
                "Origins": [_BUCKET_ORIGIN],
                "DefaultCacheBehavior": {
                    **_BEHAVIOR,
                    "TargetOriginId": "bucket",
                    "LambdaFunctionAssociations": [trigger],
                },
            },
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
    resolver = {
        "Id": "resolver",
        "DomainName": {"Fn::GetAtt": "ResolverDistribution.DomainName"},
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
                "Origins": [{**_BUCKET_ORIGIN, "OriginAccessControlId": {"Ref": "BucketAccess"}}, resolver],
                # A standing origin group would forbid POST, so the function makes one for each read.
                "DefaultCacheBehavior": {
                    **_BEHAVIOR,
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
