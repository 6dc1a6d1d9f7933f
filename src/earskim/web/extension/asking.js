// Requests to the background script, which alone can reach the engine and other frames.

/**
 * A failure is thrown, with a sentence that is fit to be spoken.
 * @param {{ type: string } & Record<string, unknown>} request
 * @returns {Promise<any>}
 */
export async function ask(request) {
  const answer = await chrome.runtime.sendMessage(request).catch(() => undefined);
  if (!answer || answer.message) throw new Error(answer?.message ?? "The extension did not answer, so try again.");
  return answer;
}

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : "earskim has a fault, and could not do that.";
}

/**
 * @param {number} ms
 * @returns {Promise<undefined>}
 */
export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
