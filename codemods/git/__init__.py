"""The commit that is taken to be deployed, and what CI says about it."""
