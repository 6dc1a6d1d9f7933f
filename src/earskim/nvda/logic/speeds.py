"""The dial. The add-on must work with no engine, so it has its own copy of the stops in earskim.levels."""

FULL = 1000
EVERY_SENTENCE = 330
SPEEDS = {"1": FULL, "1.25": 800, "1.5": 667, "2": 500, "3": 333, "5": 200, "10": 100}
"""From slow to fast, each with the highest level that is heard."""
USUAL_SPEED = "2"


def turned(speed: str, steps: int) -> str:
    speeds = [*SPEEDS]
    return speeds[min(max(speeds.index(speed) + steps, 0), len(speeds) - 1)]


def tone_hertz(speed: str) -> int:
    """Higher the more is heard, over two octaves, as in the reader."""
    return round(880 / 4 ** ([*SPEEDS].index(speed) / (len(SPEEDS) - 1)))
