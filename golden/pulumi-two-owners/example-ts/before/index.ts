import * as aws from "@pulumi/aws";

const assumeRolePolicy = JSON.stringify({ Statement: [] });

const api = new aws.iam.Role("api", {
    assumeRolePolicy,
    managedPolicyArns: ["arn:aws:iam::aws:policy/AWSXrayWriteOnlyAccess"],
});

new aws.iam.RolePolicyAttachment("api-queues", {
    role: api.name,
    policyArn: "arn:aws:iam::aws:policy/AmazonSQSFullAccess",
});
