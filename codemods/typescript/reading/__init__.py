"""Reading TypeScript: syntax, scopes and what names stand for. Knows no provider."""
