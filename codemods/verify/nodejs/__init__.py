"""Records a TypeScript or JavaScript program. `recorder/` runs in the project's own Node."""
