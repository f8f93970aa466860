import * as gcp from "@pulumi/gcp";
import { IAMMember, IAMMemberArgs } from "@pulumi/gcp/projects";
import * as pulumi from "@pulumi/pulumi";

import { KEEP_ORDER, PROTECTED } from "./shared";

const account = new gcp.serviceaccount.Account("app", { accountId: "app-runtime" });
const args: IAMMemberArgs = { project: "acme", role: "roles/viewer", member: "user:a@example.com" };
const common = { dependsOn: [account] };
const parent = account;

new IAMMember("short", { ...args }, { deleteBeforeReplace: true });
new IAMMember("one-line", { project: "acme", role: "roles/viewer", member: "user:a@example.com" }, {
  deleteBeforeReplace: true,
});
new IAMMember(
  "exploded",
  { project: "acme-production", role: "roles/viewer", member: "allUsers" }, // for now
  { deleteBeforeReplace: true },
);
new IAMMember(
  "inline",
  args,
  { parent, deleteBeforeReplace: true }, // shown under the account
);
new IAMMember("inline-long", args, {
  parent: account,
  dependsOn: [account],
  protect: true,
  deleteBeforeReplace: true,
});
new IAMMember("inline-exploded", args, {
  // The account comes first.
  dependsOn: [account],
  deleteBeforeReplace: true,
});
new IAMMember("asserted", args, {
  protect: true,
  deleteBeforeReplace: true,
} as pulumi.CustomResourceOptions);
new IAMMember("args-object", args, { deleteBeforeReplace: true });
new IAMMember("args-and-options", args, { ...common, deleteBeforeReplace: true });
new IAMMember("no-options", args, { deleteBeforeReplace: true });
new IAMMember("imported", args, { ...PROTECTED, deleteBeforeReplace: true });
new IAMMember("merged", args, {
  deleteBeforeReplace: true,
  ...pulumi.mergeOptions(common, PROTECTED),
});
const conditional = pulumi.getStack() !== "x"
  ? new IAMMember("conditional", args, { deleteBeforeReplace: true })
  : undefined;
const grants = [0, 1].map((index) => new IAMMember(`each-${index}`, args, {
  deleteBeforeReplace: true,
}));

class Access extends pulumi.ComponentResource {
  readonly grant: IAMMember;

  constructor(name: string, access: IAMMemberArgs, opts?: pulumi.ComponentResourceOptions) {
    super("acme:index:Access", name, {}, opts);
    this.grant = new IAMMember(`${name}-grant`, access, {
      deleteBeforeReplace: true,
      ...opts,
      parent: this,
    });
    new IAMMember(`${name}-passed-on`, args, { deleteBeforeReplace: true, ...opts });
  }
}

function grant(name: string, opts: pulumi.CustomResourceOptions = {}) {
  return new IAMMember(name, args, { deleteBeforeReplace: true, ...opts });
}

new Access("access", args);
grant("forwarded", { protect: true });

// These have made their choice.
new IAMMember("on", args, { deleteBeforeReplace: true });
new IAMMember("off", args, { deleteBeforeReplace: false });
new IAMMember("shared-off", args, KEEP_ORDER);
new IAMMember("spread-off", args, { ...KEEP_ORDER, parent });
new IAMMember("silenced", args); // stackmend: ignore[pulumi-iam-delete-before-replace]

// No fix: any of these could be the options.
const parts: ConstructorParameters<typeof IAMMember> = ["spread", args];
new IAMMember(...parts);
