"""What a turn asks for, and how near two texts are in meaning. Both come from the assistant's network."""

from earskim.assistant.intents.decoding import Mark, Request, requests_in
from earskim.assistant.intents.meaning import nearness

__all__ = ["Mark", "Request", "nearness", "requests_in"]
