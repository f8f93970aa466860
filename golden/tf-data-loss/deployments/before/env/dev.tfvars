queues = ["orders", "refunds"]
