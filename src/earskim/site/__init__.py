"""For a site's owner: summaries set in CSS, word counts of a whole site, and a gateway for any phone."""
