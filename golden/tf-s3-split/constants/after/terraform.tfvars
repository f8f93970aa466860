site = { index = "index.html" }
