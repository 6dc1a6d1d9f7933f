"""Annotates pages while they are served. Whatever cannot be annotated passes through as it came."""

from earskim.site.middleware.asgi import AnnotateASGI
from earskim.site.middleware.wsgi import AnnotateWSGI

__all__ = ["AnnotateASGI", "AnnotateWSGI"]
