"""A folder for each trap. In it, each file named after a rule id is that rule."""
