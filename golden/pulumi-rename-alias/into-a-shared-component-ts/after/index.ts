import * as pulumi from "@pulumi/pulumi";

import { Store } from "./store";

const env = pulumi.getStack();
new Store("media", { bucketName: `media-${env}` });

new Store(
  "logs",
  { bucketName: `logs-${env}`, isVersioned: true },
  {
    aliases: [
      { name: `logs-${env}`, parent: pulumi.rootStackResource },
      { name: "logs-versions", parent: pulumi.rootStackResource },
    ],
  },
);
