"""Which resources undo each other, in any language. An adapter reads each into claims."""
