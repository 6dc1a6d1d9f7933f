"""Browse by talking. `classify` needs only the core install."""

from earskim.assistant.acts import classify

__all__ = ["classify"]
