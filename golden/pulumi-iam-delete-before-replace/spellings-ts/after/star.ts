import { IAMBinding } from "./sdk";

new IAMBinding("viewers", { project: "acme", role: "roles/viewer", members: ["allUsers"] }, {
  deleteBeforeReplace: true,
});
