import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

import * as docs from "./docs";
import { Blog, manual } from "./docs";

const site = new aws.s3.Bucket("site", { website: { indexDocument: "index.html" } });

export const url = pulumi.interpolate`http://${site.websiteEndpoint}/welcome/`;
export const domain = site.websiteDomain;
export const manualHost = manual.websiteEndpoint;
export const manualDomain = docs.manual.websiteDomain;
export const blog = new Blog("blog").bucket.websiteEndpoint;
export const returned = docs.make("returned").websiteEndpoint;

const watched = new aws.s3.Bucket("watched", { versioning: { enabled: true } });
export const versioning = watched.versioning;
