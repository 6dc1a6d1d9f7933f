"""What is on a page: its parts, lines, forms and results, and how they are put into words."""
