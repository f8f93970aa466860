export * from "@pulumi/gcp/projects";
