"""OpenSearch Serverless policies, which some versions of the AWS provider fail to update."""
