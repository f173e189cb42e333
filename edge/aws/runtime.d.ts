// For the type checker: the modules that AWS's runtimes supply.
declare module "cloudfront";
declare module "@aws-sdk/client-s3";
declare module "node:process";
