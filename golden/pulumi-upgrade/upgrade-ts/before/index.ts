import { rds, redshift } from "@pulumi/aws";

const users = new rds.Instance("users", { instanceClass: "db.t3.micro" });
new redshift.Cluster(
	"reports",
	{
		clusterIdentifier: "reports",
		nodeType: "ra3.large",
		encrypted: true,
	},
	{ protect: true },
);
export const database = users.id;
