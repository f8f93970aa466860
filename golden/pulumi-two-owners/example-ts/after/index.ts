import * as aws from "@pulumi/aws";

const assumeRolePolicy = JSON.stringify({ Statement: [] });

const api = new aws.iam.Role("api", {
    assumeRolePolicy,
});

new aws.iam.RolePolicyAttachment("api-aws-xray-write-only-access", {
    role: api.name,
    policyArn: "arn:aws:iam::aws:policy/AWSXrayWriteOnlyAccess",
}, { parent: api });

new aws.iam.RolePolicyAttachment("api-queues", {
    role: api.name,
    policyArn: "arn:aws:iam::aws:policy/AmazonSQSFullAccess",
});
