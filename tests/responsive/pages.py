"""Pages for the tests, a site on this machine that serves them, and what a visitor gets of one."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from earskim.site.script import script_text

SENTENCES = [
    "The old ferry leaves the northern pier at seven on most mornings.",
    "Passengers with a bicycle must not board the ferry before the signal.",
    "The crossing usually takes about forty minutes in calm weather.",
    "A small kiosk sells hot coffee.",
    "The summer timetable adds two late sailings for the visitors.",
    "Gulls follow the ferry for most of the crossing.",
    "Children often count them from wooden benches.",
    "Tickets for the ferry are sold at the green hut on the pier.",
    "No refunds are given after the ferry has left the pier.",
    "Regular travellers can buy monthly passes.",
]
POST = "\n".join(f"<p>{' '.join(SENTENCES[start:stop])}</p>" for start, stop in ((0, 4), (4, 7), (7, 10)))
SCRIPT_TAG = '<script src="/text-summary.js"></script>'
_BLOCK_ROLES = ("heading", "paragraph", "button", "listitem")
_TYPES = {"js": "text/javascript", "css": "text/css"}


def page_with(style="", body=POST, head="", attributes='lang="en"'):
    return f"""<!doctype html>
<html {attributes}>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Harbour guide</title>
{head}<style>{style}</style>
{SCRIPT_TAG}
</head>
<body><main><h1>Harbour guide</h1><article><div class="content" id="post">{body}</div></article>
<p id="after">Printed by the harbour office</p></main></body>
</html>
"""


def set_to(value, body=POST, name="--text-summary", **options):
    return page_with(f"#post {{ {name}: {value} }}", body, **options)


@contextmanager
def serving(files, headers=()):
    """A file is text or bytes, or a function that yields its pieces. Gives the site's address."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            content = {"/text-summary.js": script_text(), "/favicon.ico": b"", **files}[self.path]
            self.send_response(200)
            for name, value in (("Content-Type", _TYPES.get(self.path.rpartition(".")[2], "text/html")), *headers):
                self.send_header(name, value)
            self.end_headers()
            for piece in content() if callable(content) else [content]:
                self.wfile.write(piece.encode() if isinstance(piece, str) else piece)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


class Visitor:
    def __init__(self, context):
        self.page = context.new_page()
        self.warnings, self.errors = [], []
        self.page.on("pageerror", self.errors.append)
        kinds = {"warning": self.warnings, "error": self.errors}
        self.page.on("console", lambda message: kinds.get(message.type, []).append(message.text))

    def settle(self):
        """A container's new size is seen in one frame, and acted on in the next."""
        self.page.evaluate("async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame) }")
        return self

    def run(self, script):
        result = self.page.evaluate(script)
        self.settle()
        return result

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        return self.settle()

    def seen(self, selector="#post"):
        text = self.page.inner_text(selector).replace("Show full text", "").replace("Show summary", "")
        return " ".join(text.split())

    @property
    def kept(self):
        seen = self.seen()
        return [sentence for sentence in SENTENCES if sentence in seen]

    @property
    def accessible(self):
        """The roles and names that Chromium gives a screen reader, in order."""
        session = self.page.context.new_cdp_session(self.page)
        nodes = {node["nodeId"]: node for node in session.send("Accessibility.getFullAXTree")["nodes"]}
        found, waiting = [], [next(iter(nodes))]
        while waiting:
            if node := nodes.get(waiting.pop()):
                waiting += reversed(node.get("childIds", []))
                if not node["ignored"] and node["role"]["value"] != "InlineTextBox":
                    found.append((node["role"]["value"], node.get("name", {}).get("value", "")))
        return found

    @property
    def heard(self):
        """Only a block or a real space parts two texts."""
        pieces = (name if role == "StaticText" else " " * (role in _BLOCK_ROLES) for role, name in self.accessible)
        return " ".join("".join(pieces).split())

    @property
    def button(self):
        return self.page.locator(".text-summary-toggle")
