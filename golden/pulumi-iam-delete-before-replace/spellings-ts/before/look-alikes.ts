import * as gcp from "@pulumi/gcp";

class IAMMember {
    constructor(readonly name: string) {}
}

export function shadowed(gcp: any) {
    return new gcp.storage.BucketIAMMember("not-the-provider");
}

new IAMMember("not-a-resource");
new gcp.projects.IamMemberRemove("remove", { project: "acme", role: "roles/editor", member: "x" });

// Every allowed version deletes these first by itself.
new gcp.projects.IAMMember("project", { project: "acme", role: "roles/viewer", member: "x" });
new gcp.projects.IAMPolicy("policy", { project: "acme", policyData: "{}" });
