"""Works out which `moved` blocks a module needs, by comparing it with its base."""
