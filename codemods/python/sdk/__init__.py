"""What a Python program means to Pulumi: its resources, their options and their uses."""
