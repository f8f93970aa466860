import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

export interface SiteArgs {
    domain: string;
}

export class Site extends pulumi.ComponentResource {
    public readonly bucket: aws.s3.Bucket;

    constructor(name: string, args: SiteArgs, opts?: pulumi.ComponentResourceOptions) {
        super("shop:web:Site", name, {}, opts);
        const child = { parent: this };
        this.bucket = new aws.s3.Bucket(`${name}-files`, { bucket: args.domain }, child);
        new aws.sqs.Queue(`events-${name}`, {}, { ...child, aliases: [{ name: "events-web" }] });
        new aws.sns.Topic("alerts", {}, child);
    }
}

export class Store extends pulumi.ComponentResource {
    constructor(name: string, opts?: pulumi.ComponentResourceOptions) {
        super(
            "shop:data:Store",
            name,
            {},
            pulumi.mergeOptions(opts, { aliases: [{ type: "shop:index:Store" }] }),
        );
        new aws.ecr.Repository(`${name}-images`, {}, { parent: this });
    }
}

export class Worker extends pulumi.ComponentResource {
    constructor(name: string, opts: pulumi.ComponentResourceOptions = {}) {
        super("shop:index:Worker", name, {}, opts);
        new aws.iam.User(`${name}-login`, { name }, {
            parent: this,
            aliases: [{ name: `${name}-user` }],
        });
    }
}

export class Memo extends pulumi.ComponentResource {
    constructor(name: string, opts?: pulumi.ComponentResourceOptions) {
        super("shop:index:Memo", name, {}, opts);
        new aws.ecs.Cluster(`${name}-nodes`, { name: "cache" }, { parent: this });
    }
}
