"""All that the add-on decides. Nothing here imports NVDA."""
