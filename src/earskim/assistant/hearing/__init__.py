"""Speech in and out for the assistant: push to talk, typing, and a voice that can be interrupted."""

USUAL_PAUSE_SECONDS = 0.6
"""The silence that ends a spoken turn."""
