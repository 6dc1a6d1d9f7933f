"""Word lists and patterns, which import nothing else of earskim."""
