import { Bucket } from '@pulumi/aws/s3';
import { Queue } from '@pulumi/aws/sqs';
import * as pulumi from '@pulumi/pulumi';

export type SiteArgs = { domain: string };

export class Site extends pulumi.ComponentResource {
  constructor(
    name: string,
    { domain }: SiteArgs,
    opts?: pulumi.ComponentResourceOptions,
  ) {
    super('acme:web:Site', name, {}, opts);
    const child: pulumi.ResourceOptions = { parent: this };
    new Bucket(`${name}-files`, { bucket: domain }, child);
    new Queue(`events-${name}`, {}, child);
  }
}
