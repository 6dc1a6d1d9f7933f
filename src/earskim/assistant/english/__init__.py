"""The English that the assistant understands, in what a user says and in what a page calls things."""
