"""What a TypeScript program means to Pulumi: its resources, their options and their uses."""
