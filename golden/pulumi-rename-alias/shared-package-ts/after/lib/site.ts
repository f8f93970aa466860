import { Bucket } from '@pulumi/aws/s3';
import { Queue } from '@pulumi/aws/sqs';
import * as pulumi from '@pulumi/pulumi';

export type SiteArgs = { domain: string };

export class Site extends pulumi.ComponentResource {
  constructor(
    resourceName: string,
    { domain }: SiteArgs,
    opts?: pulumi.ComponentResourceOptions,
  ) {
    super('acme:web:Site', resourceName, {}, opts);
    const child: pulumi.ResourceOptions = { parent: this };
    new Bucket(`${resourceName}-content`, { bucket: domain }, {
      ...child,
      aliases: [{ name: `${resourceName}-files` }],
    });
    new Queue(`events-${resourceName}`, {}, child);
  }
}
