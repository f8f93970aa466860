"""Which of a bucket's settings can move, and what S3 needs of the move."""
