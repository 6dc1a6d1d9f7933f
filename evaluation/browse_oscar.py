"""A django-oscar shop with its stock templates and a few invented products. Run as a module, it is the server."""

import importlib
import io
import sqlite3
import subprocess
import sys
import tempfile
import wave
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_SAMPLES = "".join(f'<p>{name} <audio controls src="/sample.wav"></audio></p>' for name in ("Opening", "Interlude"))
PRODUCTS = [
    ("Blank CD-R discs, 50 pack", "Recordable discs of 700 MB.", "12.40"),
    ("Harbour Light CD by Mirela Voss", f"<p>New age music for flute and harp. 54 minutes.</p>{_SAMPLES}", "10.87"),
    ("Ancient Rain CD by Mirela Voss", f"<p>New age music with drums. 61 minutes.</p>{_SAMPLES}", "14.98"),
    ("Night Tram CD by the Okoro Quartet", f"<p>Jazz music, recorded live.</p>{_SAMPLES}", "9.50"),
    ("Pebble Bluetooth speaker", "A small speaker. The battery lasts 9 hours.", "24.99"),
    ("Boulder Bluetooth speaker", "A loud speaker. The battery lasts 20 hours.", "79.00"),
    ("Travel kettle", "Holds half a litre.", "18.25"),
    ("Braille playing cards", "A full deck with raised marks.", "6.75"),
]
urlpatterns: list[Any] = []


@dataclass(frozen=True)
class Shop:
    address: str
    database: Path

    def orders(self) -> list[tuple[str, ...]]:
        """A row for each line of each order: product, quantity, email, surname, street and postcode."""
        query = """select line.title, line.quantity, guest_email, last_name, line1, replace(postcode, ' ', '')
            from order_line line
            join order_order on order_order.id = order_id
            join order_shippingaddress address on address.id = shipping_address_id order by line.id"""
        with closing(sqlite3.connect(self.database)) as connection:
            return [tuple(map(str, row)) for row in connection.execute(query)]


@contextmanager
def running_shop() -> Iterator[Shop]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-W", "ignore", "-m", __name__, folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parent.parent) as server:
            try:
                port = server.stdout.readline().strip() if server.stdout else ""
                assert port, "The shop did not start."
                yield Shop(f"http://127.0.0.1:{port}", Path(folder, "shop.db"))
            finally:
                server.terminate()


def _part(name: str) -> Any:  # noqa: ANN401
    """Django's modules have no types, and most can be imported only after its settings are made."""
    module, _, member = name.partition(":")
    return getattr(importlib.import_module(module), member) if member else importlib.import_module(module)


def _configure(folder: Path) -> None:
    defaults = {name: value for name, value in vars(_part("oscar.defaults")).items() if name.isupper()}
    apps = [*_part("oscar:INSTALLED_APPS"), "sorl.thumbnail"]
    processors = [
        *("django.template.context_processors.request", "django.contrib.auth.context_processors.auth"),
        *("django.contrib.messages.context_processors.messages", "oscar.core.context_processors.metadata"),
        *("oscar.apps.search.context_processors.search_form", "oscar.apps.checkout.context_processors.checkout"),
    ]
    _part("django.conf:settings").configure(
        **defaults | {"OSCAR_ALLOW_ANON_CHECKOUT": True},
        SECRET_KEY="a shop for tests",
        ALLOWED_HOSTS=["127.0.0.1"],
        SITE_ID=1,
        ROOT_URLCONF="__main__",
        INSTALLED_APPS=apps,
        # Making the tables straight from the models takes a second, and the migrations half a minute.
        MIGRATION_MODULES=type("NoMigrations", (), {"__contains__": lambda *_: True, "__getitem__": lambda *_: None})(),
        DATABASES={
            "default": {
                "ENGINE": "django.db.backends.sqlite3",
                "NAME": folder / "shop.db",
                "OPTIONS": {"init_command": "pragma synchronous=off"},
            }
        },
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            "oscar.apps.basket.middleware.BasketMiddleware",
        ],
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "APP_DIRS": True,
                "OPTIONS": {"context_processors": processors},
            }
        ],
        AUTHENTICATION_BACKENDS=["oscar.apps.customer.auth_backends.EmailBackend"],
        HAYSTACK_CONNECTIONS={
            "default": {"ENGINE": "haystack.backends.whoosh_backend.WhooshEngine", "PATH": str(folder / "index")}
        },
        EMAIL_BACKEND="django.core.mail.backends.dummy.EmailBackend",
        STATIC_URL="/static/",
        MEDIA_URL="/media/",
        MEDIA_ROOT=str(folder),
        LOGGING_CONFIG=None,
    )
    _part("django:setup")()


def _stock() -> None:
    command, model = _part("django.core.management:call_command"), _part("oscar.core.loading:get_model")
    command("migrate", run_syncdb=True, verbosity=0, skip_checks=True)
    for code, name in (("GB", "United Kingdom"), ("US", "United States")):
        model("address", "Country").objects.create(iso_3166_1_a2=code, printable_name=name, is_shipping_country=True)
    kind = model("catalogue", "ProductClass").objects.create(name="Goods")
    partner = model("partner", "Partner").objects.create(name="Warehouse")
    for title, description, price in PRODUCTS:
        product = model("catalogue", "Product").objects.create(title=title, description=description, product_class=kind)
        product.stockrecords.create(partner=partner, partner_sku=title, price=price, num_in_stock=500)
    command("rebuild_index", interactive=False, verbosity=0)


def _sample(_: object) -> object:
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(2 * 8000 * 30))
    return _part("django.http:HttpResponse")(sound.getvalue(), content_type="audio/wav")


def _serve(folder: Path) -> None:
    _configure(folder)
    _stock()
    path, include = _part("django.urls:path"), _part("django.urls:include")
    shop = _part("django.apps:apps").get_app_config("oscar").urls[0]
    urlpatterns.extend(
        [path("sample.wav", _sample), path("i18n/", include("django.conf.urls.i18n")), path("", include(shop))]
    )
    http = _part("django.core.servers.basehttp")
    server = http.ThreadedWSGIServer(("127.0.0.1", 0), http.WSGIRequestHandler)
    application = _part("django.core.wsgi:get_wsgi_application")()
    server.set_app(_part("django.contrib.staticfiles.handlers:StaticFilesHandler")(application))
    _part("logging:disable")(30)
    print(server.server_port, flush=True)
    server.serve_forever()


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
