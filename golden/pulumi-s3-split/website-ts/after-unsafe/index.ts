import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

import * as docs from "./docs";
import { Blog, manualWebsite } from "./docs";

const site = new aws.s3.Bucket("site");

const siteWebsite = new aws.s3.BucketWebsiteConfiguration(
  "site-website",
  { bucket: site.id, indexDocument: { suffix: "index.html" } },
  { parent: site },
);

export const url = pulumi.interpolate`http://${siteWebsite.websiteEndpoint}/welcome/`;
export const domain = siteWebsite.websiteDomain;
export const manualHost = manualWebsite.websiteEndpoint;
export const manualDomain = docs.manualWebsite.websiteDomain;
export const blog = new Blog("blog").bucketWebsite.websiteEndpoint;
export const returned = docs.make("returned").websiteEndpoint;

const watched = new aws.s3.Bucket("watched");

new aws.s3.BucketVersioning(
  "watched-versioning",
  { bucket: watched.id, versioningConfiguration: { status: "Enabled" } },
  { parent: watched },
);

export const versioning = watched.versioning;
