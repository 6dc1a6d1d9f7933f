"""What a page sends on a WebSocket, by a beacon or from a worker waits for a yes as a post does."""

import base64
import hashlib
import json
from contextlib import suppress
from http.server import BaseHTTPRequestHandler

import pytest

from evaluation.browse_user import serving

_HANDSHAKE = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"


@pytest.fixture
def socket_page(visit, tab):
    """Opens markup with a socket called `line`, which echoes into the page. Gives what the server has received."""
    received = []

    class Echo(BaseHTTPRequestHandler):
        def do_GET(self):
            key = base64.b64encode(hashlib.sha1(f"{self.headers['Sec-WebSocket-Key']}{_HANDSHAKE}".encode()).digest())
            self.wfile.write(b"HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n")
            self.wfile.write(b"Sec-WebSocket-Accept: " + key + b"\r\n\r\n")
            with suppress(ConnectionError):
                while (head := self.rfile.read(6)) and head[0] != 0x88:
                    text = bytes(byte ^ head[2 + n % 4] for n, byte in enumerate(self.rfile.read(head[1] & 127)))
                    received.append(text.decode())
                    self.wfile.write(bytes([0x81, len(text)]) + text)

    def open_(markup):
        visit(
            f"""{markup}<p id="echo"></p><script>const line = new WebSocket("{address.replace("http", "ws")}");
            const tell = (facts) => line.send(JSON.stringify(facts));
            line.onopen = () => echo.textContent = "Online";
            line.onmessage = ({{data}}) => data.length > 1 && (echo.textContent = data)</script>"""
        )
        while "Online" not in tab.look():
            tab.await_change(0.1)
        return received

    with serving(Echo) as address:
        yield open_
        tab.open("about:blank")


@pytest.mark.parametrize(
    "sending",
    ["line.send('query:' + words.value)", "line.send(new TextEncoder().encode(words.value)); line.close()"],
)
def test_a_chat_message_is_read_back_and_waits_while_the_heartbeat_goes_on(socket_page, user, tab, sending):
    received = socket_page(
        f"""<input id="words" aria-label="Chat"><button onclick="{sending}; words.value = ''">Whoosh</button>
        <script>setInterval(() => line.readyState == 1 && line.send("2"), 20)</script>"""
    )
    user.say("type ping me later")
    assert "Chat: ping me later" in user.say("click whoosh") and user.last.wants_yes
    beats = len(received)
    while len(received) < beats + 2:
        tab.look()
    assert set(received) == {"2"}
    user.say("yes")
    assert sum("ping me later" in text for text in received) == 1


def test_a_no_drops_the_message_and_leaves_the_socket_working(socket_page, user):
    received = socket_page("""<button onclick="tell({type: 'act', n: window.n = -~window.n})">Tidy up</button>""")
    for turn in ("click tidy up", "no", "click tidy up", "yes"):
        user.say(turn)
    assert [json.loads(text)["n"] for text in received] == [2]


def test_searching_subscribing_and_showing_need_no_yes(socket_page, user):
    received = socket_page(
        """<input type="search" aria-label="Search" oninput="tell({q: value})">
        <label>Email <input oninput="tell(['4', '5', 'lv:x', 'event', {event: 'validate', value}])"></label>
        <button onclick="tell({type: 'subscribe', channel: 'orders'})">Prices</button>
        <button onclick="tell({type: 'click', id: 7})">Show details</button>"""
    )
    for turn in ("click prices", "click show details", "type send flowers in search", "type a@b.org in email"):
        user.say(turn)
        assert not user.last.wants_yes
    assert len(received) == 4


@pytest.mark.parametrize(
    ("markup", "request_"),
    [
        ('<input id="w" aria-label="Chat" value="5"><button onclick="line.send(w.value)">Go</button>', "click go"),
        ("""<button onclick="tell({type: 'subscribe'})">Gold for $9</button>""", "click gold"),
    ],
)
def test_a_message_that_looks_like_upkeep_waits_if_it_is_typed_or_costs(socket_page, user, markup, request_):
    received = socket_page(markup)
    user.say(request_)
    assert user.last.wants_yes and received == []


def test_a_harmless_name_does_not_excuse_a_message_that_deletes(socket_page, user):
    received = socket_page("""<button onclick="line.send('42' + JSON.stringify(['room:delete', 7]))">Close</button>""")
    user.say("click close")
    assert user.last.wants_yes and received == []


@pytest.mark.parametrize(
    "sending",
    [
        "navigator.sendBeacon('/x', 'a=1')",
        "new Worker(self.URL.createObjectURL(new Blob([`fetch('${origin}/x', {method: 'POST', body: 'a=1'})`])))",
    ],
)
def test_a_beacon_and_a_worker_wait(visit, user, sites, sending):
    visit(f'<button onclick="{sending}">Tidy up</button>')
    user.say("click tidy up")
    assert user.last.wants_yes and sites.received == []
    user.say("yes")
    assert sites.received == [("/x", {"a": "1"})]
