"""A bounded load on the gateway, over real HTTP on this machine alone. Linux only; it takes under a minute."""

import argparse
import asyncio
import html
import os
import re
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count, cycle
from pathlib import Path
from urllib.parse import urlsplit

SAMPLE_PAGE = Path(__file__).parent.parent / "samples" / "night-trains.html"
TARGET = 200
PAGES, VISITORS, LISTENERS, NEW_PAGES = 20, 50, 60, 10


@contextmanager
def origin(page: bytes) -> Iterator[str]:
    """Every path has the same page, which the gateway cannot know."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response_only(200)
            self.send_header("Content-Type", "text/html")
            self.send_header("Cache-Control", "max-age=600")
            self.end_headers()
            self.wfile.write(page)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    errors: int = 0

    def __str__(self) -> str:
        median, slowest = (1000 * measure(self.seconds) for measure in (statistics.median, max))
        return f"median {median:,.0f} ms, slowest {slowest:,.0f} ms, {self.errors} errors"


class Load:
    def __init__(self, port: int, pid: int) -> None:
        self._port, self._pid, self._numbers = port, pid, count()
        self.errors = 0

    async def get(self, link: str, tally: Tally, expected: bytes | None = None, encoding: str = "gzip") -> bytes:
        """Each request has a connection of its own, as when every visitor is new."""
        started, answer = time.perf_counter(), b""
        try:
            reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
            head = f"GET /{link} HTTP/1.1\r\nHost: gateway\r\nAccept-Encoding: {encoding}\r\nConnection: close\r\n\r\n"
            writer.write(head.encode())
            answer = await reader.read()
            writer.close()
        except OSError:
            pass
        tally.seconds.append(time.perf_counter() - started)
        body = answer.partition(b"\r\n\r\n")[2]
        is_wrong = not (answer.startswith(b"HTTP/1.1 200") and body and expected in (None, body))
        tally.errors += is_wrong
        self.errors += is_wrong
        return body

    def new_link(self) -> str:
        return f"?page=/{next(self._numbers)}"

    def _cpu_seconds(self) -> float:
        user, system = Path(f"/proc/{self._pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    async def cached_pages(self, name: str, pages: dict[str, bytes], seconds: float) -> float:
        tally, links, cpu, started = Tally(), cycle(pages), self._cpu_seconds(), time.perf_counter()

        async def visit() -> None:
            while time.perf_counter() < started + seconds:
                await self.get(link := next(links), tally, pages[link])

        await asyncio.gather(*(visit() for _ in range(VISITORS)))
        rate = len(tally.seconds) / (time.perf_counter() - started)
        each = 1000 * (self._cpu_seconds() - cpu) / len(tally.seconds)
        print(f"{name}: {rate:,.0f} a second, {each:.2f} ms of CPU each, {tally}")
        return rate

    async def one_by_one(self, name: str, links: list[str]) -> None:
        tally = Tally()
        for link in links:
            await self.get(link, tally)
        print(f"{name}: {tally}")

    def megabytes(self) -> float:
        """Of the gateway and its workers, with shared memory counted once."""
        children = (path.read_text().split() for path in Path(f"/proc/{self._pid}/task").glob("*/children"))
        maps = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in sum(children, [str(self._pid)]))
        return sum(int(size) for text in maps for size in re.findall(r"^Pss: +(\d+)", text, re.MULTILINE)) / 1000


async def measure(load: Load, seconds: float) -> bool:
    pages = {(link := load.new_link()): await load.get(link, Tally()) for _ in range(PAGES)}
    markup = (await load.get(link, Tally(), encoding="identity")).decode()
    tracks = [*map(html.unescape, re.findall(r'aria-label="Summary" src="([^"]+)"', markup))]
    await load.one_by_one("New pages", [load.new_link() for _ in range(NEW_PAGES)])
    await load.one_by_one("New speech", tracks[:NEW_PAGES])
    rates = [await load.cached_pages("Cached pages", pages, seconds)]

    # Each listener has another speech rate, so that neither the sound nor its page is in a cache.
    spoken = Tally()
    wanted = (f"{track}&wpm={176 + number}" for number, track in zip(range(LISTENERS), cycle(tracks)))
    listeners = [asyncio.create_task(load.get(track, spoken)) for track in wanted]
    rates.append(await load.cached_pages(f"Cached pages, after {LISTENERS} ask for speech at once", pages, seconds))
    await load.one_by_one("New pages meanwhile", [load.new_link() for _ in range(NEW_PAGES)])
    print(f"Speech requests still waiting by then: {LISTENERS - len(spoken.seconds)}")
    await asyncio.gather(*listeners)
    print(f"Those speech requests: {spoken}")
    print(f"Memory: {load.megabytes():.0f} MB")
    return min(rates) >= TARGET and not load.errors


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", nargs="?", type=Path, default=SAMPLE_PAGE, help="the HTML file that the origin serves")
    parser.add_argument("--seconds", type=float, default=5, help="how long each load lasts")
    options = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    with origin(options.page.read_bytes()) as address:
        command = [sys.executable, "-m", "earskim", "site", "gateway", address, "--port", "0"]
        environment = os.environ | {"no_proxy": "127.0.0.1"}
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, text=True) as gateway:
            try:
                port = urlsplit(gateway.stdout.readline().strip()).port if gateway.stdout else None
                assert port, "The gateway did not start."
                is_met = asyncio.run(measure(Load(port, gateway.pid), options.seconds))
            finally:
                gateway.terminate()
    print(f"The target of {TARGET} cached pages a second with no errors is {'met' if is_met else 'missed'}.")
    return not is_met


if __name__ == "__main__":
    sys.exit(main())
