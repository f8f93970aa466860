import * as gcp from "@pulumi/gcp";

const member = "group:analysts@example.com";

// eslint-disable-next-line @typescript-eslint/no-unused-vars
const a = new gcp.storage.BucketIAMMember("a", { bucket: "b", role: "r", member }, { deleteBeforeReplace: true });
// @ts-expect-error
new gcp.storage.BucketIAMMember("b", { bucket: 1, role: "r", member }, { deleteBeforeReplace: true });
new gcp.storage.BucketIAMMember("c", { bucket: "b", role: "r", member }, {
	deleteBeforeReplace: true,
}); // for reports
new gcp.storage.BucketIAMMember("d", {
	bucket: "b",
	role: "r",
	member: "allUsers",
}, { deleteBeforeReplace: true }); // eslint-disable-line no-new
