"""What the assistant can do. Each skill is a flow, and acts only through `hands`."""
