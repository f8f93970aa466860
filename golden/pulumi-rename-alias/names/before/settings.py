QUEUE = "work"
TEAM = "data"
