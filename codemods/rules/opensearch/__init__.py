"""Some versions of the AWS provider fail to update OpenSearch Serverless policies."""
