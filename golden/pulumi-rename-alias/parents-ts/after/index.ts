import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

const stack = pulumi.getStack();

class Reports extends pulumi.ComponentResource {
	constructor(name: string, opts?: pulumi.ComponentResourceOptions) {
		super("shop:index:Reports", name, {}, opts);
		const inside = { parent: this };
		new aws.s3.Bucket(
			`${name}-bucket`,
			{ bucket: "acme-reports" },
			{ ...inside, aliases: [{ name: `${stack}-reports`, parent: pulumi.rootStackResource }] },
		);
		new aws.iam.Role(
			"reporter",
			{ name: "reporter", assumeRolePolicy: "{}" },
			{ ...inside, protect: false, aliases: [{ parent: pulumi.rootStackResource }] },
		);
	}
}

new Reports("reports");

new aws.sqs.Queue(
	"mail-queue",
	{ name: "mail" },
	{ aliases: [{ parent: pulumi.createUrn("mail", "shop:index:Mail") }] },
);

const group = new pulumi.ComponentResource("shop:index:Group", "group");
const topic = new aws.sns.Topic("news", { name: "news" }, { aliases: [{ parent: group }] });
new aws.sns.TopicPolicy("news", { arn: topic.arn, policy: "{}" }, { parent: topic });
