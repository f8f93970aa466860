"""Writing TypeScript and JavaScript: edits that look like their neighbours."""
