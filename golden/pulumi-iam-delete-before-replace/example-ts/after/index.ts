import * as gcp from "@pulumi/gcp";

new gcp.storage.BucketIAMMember("reader", {
    bucket: "acme-reports",
    role: "roles/storage.objectViewer",
    member: "group:analysts@example.com",
}, { deleteBeforeReplace: true });
