"""The NVDA add-on. It runs inside NVDA's own Python, so it imports only the standard library, NVDA and itself."""
