"use strict";
const aws = require("@pulumi/aws");

const targets = new aws.lb.TargetGroup("web", { port: 80, protocol: "HTTP" });
const group = new aws.autoscaling.Group("web", { minSize: 2, maxSize: 4 }, {
    ignoreChanges: ["targetGroupArns"],
});
new aws.autoscaling.Attachment("web", {
    autoscalingGroupName: group.name,
    lbTargetGroupArn: targets.arn,
});
