import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

type Options = pulumi.ComponentResourceOptions;

class Site extends pulumi.ComponentResource {
  readonly bucket: aws.s3.Bucket;

  constructor(name: string, domain: string, opts?: Options) {
    super("shop:web:Site", name, {}, opts);
    const child = { parent: this };
    this.bucket = new aws.s3.Bucket(`${name}-files`, { bucket: domain }, child);
    new aws.sqs.Queue(`events-${name}`, {}, child);
    new aws.sns.Topic("alerts", {}, child);
  }
}

class Deaf extends pulumi.ComponentResource {
  constructor(name: string, login: string, opts?: Options) {
    super("shop:index:Deaf", name);
    new aws.iam.User(`${name}-user`, { name: login }, { parent: this });
  }
}

class Guarded extends pulumi.ComponentResource {
  constructor(name: string, path: string, opts: Options = { protect: true }) {
    super("shop:index:Guarded", name, {}, opts);
    new aws.cloudwatch.LogGroup(
      `${name}-logs`,
      { name: path },
      { parent: this },
    );
  }
}

new Site("storefront", "shop.example.com", { aliases: [{ name: "web" }] });
new Site("blog", "blog.example.com");
new Deaf("operator", "ops");
new Guarded("trail", "/audit");
