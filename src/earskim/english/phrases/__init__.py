"""Candidates for key phrases."""
