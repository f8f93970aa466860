import gcp = require("@pulumi/gcp");

const pulumi = "the team's name";
const { IAMMember: Member } = gcp.folder;

new Member("folder", { folder: "folders/1", role: "roles/viewer", member: `group:${pulumi}` }, {
  deleteBeforeReplace: true,
});
