"""Puts a turn in the plain words of the commands, however it was said."""

from earskim.assistant.understanding.choice import understood

__all__ = ["understood"]
