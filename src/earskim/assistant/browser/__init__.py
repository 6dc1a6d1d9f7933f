"""The user's own Chromium, Chrome or Edge, driven through Playwright."""
