"""The browser extension and the NVDA add-on: their packaging, and the engine process that both start."""
