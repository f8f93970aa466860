"use strict";
const aws = require("@pulumi/aws");
const pulumi = require("@pulumi/pulumi");

const west = new aws.Provider("west", { region: "us-west-2" });
const topic = new aws.sns.Topic("alerts", { name: "alerts" }, { provider: west });
new aws.sqs.Queue("jobs", { name: "jobs" }, {
    parent: topic,
    aliases: [{ parent: pulumi.rootStackResource }],
});

exports.topicArn = topic.arn;
