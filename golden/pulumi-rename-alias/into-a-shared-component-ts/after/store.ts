import { s3 } from "@pulumi/aws";
import { ComponentResource, type ComponentResourceOptions } from "@pulumi/pulumi";

export interface StoreArgs {
  bucketName: string;
  isVersioned?: boolean;
}

export class Store extends ComponentResource {
  constructor(name: string, args: StoreArgs, opts?: ComponentResourceOptions) {
    super("shop:index:Store", name, {}, opts);
    const { bucketName, isVersioned = false } = args;
    const child = { ...opts, parent: this };
    const { bucket } = new s3.Bucket(`${name}-bucket`, { bucket: bucketName }, child);
    if (isVersioned) {
      new s3.BucketVersioning(
        `${name}-versioning`,
        { bucket, versioningConfiguration: { status: "Enabled" } },
        child,
      );
    }
  }
}
