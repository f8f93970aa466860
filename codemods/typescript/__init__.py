"""The adapter for Pulumi programs in TypeScript and JavaScript."""
