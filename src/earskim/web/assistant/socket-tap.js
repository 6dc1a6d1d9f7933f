// The one script in the page's own world, since the browser can hold back any request but a socket's message.
// It offers each message to sockets.js, and sends it when that says so.

const { send, close } = WebSocket.prototype;
const LONGEST_BYTES = 65_536;
/** Settles when a socket has no message waiting. @type {WeakMap<WebSocket, Promise<unknown>>} */
const backlogs = new WeakMap();

/** A copy, since the page may use its buffer again. @param {any} data @returns {string | Blob | Uint8Array<any>} */
function copyOf(data) {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
  if (typeof data?.byteLength === "number") return new Uint8Array(data).slice();
  return typeof data?.arrayBuffer === "function" ? data : String(data);
}

/** @param {ReturnType<typeof copyOf>} data */
function textOf(data) {
  if (typeof data === "string") return data;
  return data instanceof Uint8Array ? new TextDecoder().decode(data.subarray(0, LONGEST_BYTES)) : "(a file)";
}

/** A hidden frame has no world of ours, so those around it are asked too. @param {Window} view @param {Event} offer @returns {boolean} */
function isTaken(view, offer) {
  const outer = view.frameElement?.ownerDocument.defaultView;
  return !view.dispatchEvent(offer) || (!!outer && isTaken(outer, offer));
}

Object.assign(WebSocket.prototype, {
  /** @this {WebSocket} @param {unknown} given */
  send(given) {
    const data = copyOf(given);
    // A node is something that both worlds share, so the answer comes back on it.
    const ticket = new Text(JSON.stringify([this.url, textOf(data)]));
    const offer = new FocusEvent("earskim-sends", { relatedTarget: ticket, cancelable: true });
    if (this.readyState !== WebSocket.OPEN || !isTaken(window, offer)) return send.call(this, data);
    const answered = new Promise((resolve) => {
      ticket.addEventListener("drop", resolve);
      ticket.addEventListener("send", (event) => {
        if (this.readyState === WebSocket.OPEN) send.call(this, data);
        else event.preventDefault();
        resolve(event);
      });
    });
    const backlog = Promise.all([backlogs.get(this), answered]).then(() => {
      if (backlogs.get(this) === backlog) backlogs.delete(this);
    });
    backlogs.set(this, backlog);
  },

  /** @this {WebSocket} @param {[number?, string?]} reason */
  close(...reason) {
    const backlog = backlogs.get(this);
    if (backlog) backlog.then(() => close.apply(this, reason));
    else close.apply(this, reason);
  },
});
