queues    = ["orders"]
encrypted = true
