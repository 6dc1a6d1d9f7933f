"""Pages to skim, and ways to look at them. No test here depends on which words the model keeps."""

import json
import re

from evaluation.extension_desktop import MENU
from tests.reader.listener import eventually

FERRY = (
    "The old ferry leaves the northern pier at a quarter past seven on most weekday mornings. Passengers who bring a "
    "bicycle must not board before the crew has given a clear signal. The crossing usually takes about forty minutes "
    "in calm weather. A small kiosk on the upper deck sells hot coffee and freshly baked rolls."
)
TICKETS = (
    "Tickets are sold at the green hut beside the harbour wall. No refunds are given after the boat has left the "
    "pier. Regular travellers can buy a monthly pass from the town office on the market square."
)
SAFETY = (
    "Life jackets are stored under every seat on both of the passenger decks. The captain may cancel a sailing if "
    "the wind rises above gale force. Café staff 🙂 will help anyone who feels unwell during the crossing."
)
LABEL = re.compile(r"\d+\ssentences? skipped[^.]*\.")
SPY = """() => {
  globalThis.sent = [];
  const connect = chrome.runtime.connectNative;
  chrome.runtime.connectNative = (name) => {
    const port = connect(name);
    const post = port.postMessage.bind(port);
    port.postMessage = (message) => (sent.push(message), post(message));
    return port;
  };
}"""
"""Keeps a copy of all that goes to the real engine."""


def page_of(body, language="en"):
    return f'<!doctype html><html lang="{language}"><meta charset="utf-8"><title>Harbour guide</title><body>{body}'


def sent(window):
    return json.dumps(window.worker.evaluate("sent"))


def words(text):
    return re.findall(r"\w+", text)


def is_skim_of(text, full):
    """Fewer of the same words, in the same order."""
    remaining = iter(words(full))
    return 0 < len(words(text)) < len(words(full)) and all(word in remaining for word in words(text))


def text_of(page, selector):
    return page.locator(selector).text_content()


def becomes_skim(page, selector, full):
    eventually(lambda: is_skim_of(text_of(page, selector), full), lambda: text_of(page, selector))


def choose(window, name):
    """From the extension's menu."""
    with window.context.expect_page() as opening:
        window.press(MENU)
    button = opening.value.get_by_role("button", name=name)
    opening.value.locator("button:focus").wait_for()
    with opening.value.expect_event("close"):
        button.evaluate("button => button.click()")
