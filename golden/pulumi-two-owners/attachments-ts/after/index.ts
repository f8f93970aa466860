import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

class Worker extends pulumi.ComponentResource {
  public readonly role: aws.iam.Role;

  constructor(name: string, opts?: pulumi.ComponentResourceOptions) {
    super("shop:index:Worker", name, {}, opts);
    this.role = new aws.iam.Role(
      name,
      {
        assumeRolePolicy: "{}",
      },
      { parent: this },
    );

    new aws.iam.RolePolicy(
      `${name}-boot`,
      { role: this.role.name, name: "boot", policy: "{}" },
      { parent: this.role },
    );

    new aws.iam.PolicyAttachment(
      `${name}-logs`,
      {
        roles: [this.role.name],
        policyArn: aws.iam.ManagedPolicy.AWSLambdaBasicExecutionRole,
      },
      { parent: this },
    );
  }
}

const mailer = new Worker("mailer");
new aws.iam.RolePolicy("mailer-send", { role: mailer.role.id, policy: "{}" });

const reports = new aws.iam.Policy("reports", { policy: "{}" });
new aws.iam.PolicyAttachment("reports", {
  users: ["ann", "bo"],
  policyArn: reports.arn,
});
new aws.iam.RolePolicyAttachment("mailer-reports", {
  role: mailer.role,
  policyArn: reports.arn,
});
