QUEUE = "jobs"
TEAM = "data"
