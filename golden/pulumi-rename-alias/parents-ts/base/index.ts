import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

const stack = pulumi.getStack();
new aws.s3.Bucket(`${stack}-reports`, { bucket: "acme-reports" });
new aws.iam.Role("reporter", { name: "reporter", assumeRolePolicy: "{}" });
new aws.ecs.Cluster("reports");

class Mail extends pulumi.ComponentResource {
	constructor(name: string, opts?: pulumi.ComponentResourceOptions) {
		super("shop:index:Mail", name, {}, opts);
		new aws.sqs.Queue(`${name}-queue`, { name: "mail" }, { parent: this });
	}
}

new Mail("mail");

const group = new pulumi.ComponentResource("shop:index:Group", "group");
const topic = new aws.sns.Topic("news", { name: "news" }, { parent: group });
new aws.sns.TopicPolicy("news", { arn: topic.arn, policy: "{}" }, { parent: topic });
