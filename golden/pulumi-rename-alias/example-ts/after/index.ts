import * as gcp from "@pulumi/gcp";

new gcp.storage.BucketIAMMember("analysts-read", {
  bucket: "acme-reports",
  role: "roles/storage.objectViewer",
  member: "group:analysts@example.com",
}, { aliases: [{ name: "reader" }] });
