"""A bucket undoes its standalone resources."""
