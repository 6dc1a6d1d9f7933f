// The engine is a process on this computer, which the browser starts and ends. Nothing else is ever connected to.

const PATIENCE_MS = 20_000;
const IDLE_MS = 30 * 60_000;
const GONE = "The earskim engine is not working. To hear why, run the command earskim doctor.";
const STUCK = "The earskim engine did not answer, so try again.";

/** @typedef {{ message?: string } & Record<string, any>} Answer */

/** @type {chrome.runtime.Port | undefined} */
let port;
/** @type {Map<number, (answer: Answer) => void>} */
const waiting = new Map();
let lastId = 0;
let lastAnswered = 0;
let idle = 0;
let servesReader = false;

/** @param {string} message For whoever is still waiting. */
function close(message) {
  port?.disconnect();
  [port, servesReader] = [undefined, false];
  for (const settle of [...waiting.values()]) settle({ message });
}

function connect() {
  const opened = chrome.runtime.connectNative(CONSTANTS.host);
  opened.onMessage.addListener((answer) => {
    lastAnswered = Date.now();
    waiting.get(answer.id)?.(answer);
  });
  opened.onDisconnect.addListener(() => {
    // Chrome logs an error that nobody has looked at.
    void chrome.runtime.lastError;
    if (port === opened) close(GONE);
  });
  return opened;
}

/**
 * Never rejects: a failure is an answer with a message.
 * @param {{ type: string }} request
 * @returns {Promise<Answer>}
 */
export function askEngine(request) {
  const [id, asked] = [++lastId, Date.now()];
  return new Promise((resolve) => {
    // Speech is answered only when it is over, so a greeting shows that the engine is alive.
    const isSpeech = request.type === "speak";
    let timer = isSpeech ? 0 : setTimeout(checkPatience, PATIENCE_MS);
    function checkPatience() {
      if (Date.now() - Math.max(asked, lastAnswered) < PATIENCE_MS) timer = setTimeout(checkPatience, 1000);
      else close(STUCK);
    }
    waiting.set(id, (answer) => {
      clearTimeout(timer);
      waiting.delete(id);
      servesReader ||= request.type === "reader" && !answer.message;
      // An idle engine gives back its memory, unless the reader's server would end with it.
      clearTimeout(idle);
      idle = setTimeout(() => servesReader || waiting.size || close(GONE), IDLE_MS);
      resolve(answer);
    });
    try {
      port ??= connect();
      port.postMessage({ ...request, id });
    } catch {
      close(GONE);
    }
    if (isSpeech && port) askEngine({ type: "hello" });
  });
}
