// Knows when the page last changed, and whether it is still at work.

import { hasUnjudged } from "./sockets.js";

const QUIET_MS = 40;
const BUSIEST_MS = 700;
const SHOWS = /opacity|visibility|height|transform|translate|display/i;
const SPINNERS =
  "[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:indeterminate, [class*=spinner i]:not(input, button, :has(input)), [class*=skeleton i]";

const LOADING = `//text()[starts-with(normalize-space(), "Loading") and string-length(normalize-space()) < 30]`;

let changedAt = 0;
const noteChange = () => {
  changedAt = performance.now();
};
const observer = new MutationObserver(noteChange);
/** @type {WeakSet<Node>} */
const watched = new WeakSet();
/** @type {WeakRef<Document | ShadowRoot>[]} */
const roots = [];

/** @param {Document | ShadowRoot} root */
export function watch(root) {
  if (watched.has(root)) return;
  watched.add(root);
  roots.push(new WeakRef(root));
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}
watch(document);

/** The document, and the shadow trees that have been walked. */
export function knownRoots() {
  return roots.flatMap((root) => root.deref() ?? []);
}

let stirredAt = 0;
// These change what is on show without changing the tree.
for (const type of "input change focusin focusout pointerover keydown scroll resize toggle load hashchange popstate transitionend animationend play pause".split(
  " ",
)) {
  for (const target of [window, document]) {
    target.addEventListener(
      type,
      () => {
        stirredAt = performance.now();
      },
      true,
    );
  }
}

/** @param {number} time */
export function isStillSince(time) {
  return Math.max(changedAt, stirredAt) < time;
}

/** Whether words or a cover are on their way in or out. A change of colour or a ripple is not worth a wait. */
function isMoving() {
  return knownRoots()
    .flatMap((root) => root.getAnimations())
    .some((animation) => {
      const effect = /** @type {KeyframeEffect} */ (animation.effect);
      const target = /** @type {HTMLElement | null} */ (effect.target);
      const left = Number(effect.getComputedTiming().endTime) - Number(animation.currentTime);
      if (animation.playState !== "running" || left > BUSIEST_MS || !target || effect.pseudoElement) return false;
      if (!effect.getKeyframes().some((frame) => SHOWS.test(Object.keys(frame).join()))) return false;
      if (target.closest("a, button, label")) return false;
      return target.offsetWidth >= innerWidth / 2 || !!target.textContent?.trim() || !!target.querySelector("slot");
    });
}

/** What shows, in the window, that something is on its way. */
function busySigns() {
  const signs = knownRoots().flatMap((root) => [...root.querySelectorAll(SPINNERS)]);
  const texts = document.evaluate(LOADING, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  for (let place = 0; place < texts.snapshotLength; place++) {
    signs.push(/** @type {Element} */ (texts.snapshotItem(place)?.parentElement));
  }
  return signs.filter((sign) => {
    const { top, bottom } = sign.getBoundingClientRect();
    const isInView = bottom > Math.max(top, 0) && top < innerHeight;
    return isInView && sign.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  });
}

let oldSigns = new WeakSet();

/** A sign that was there at the last look may be there for good. */
export function isNewlyBusy() {
  return busySigns().some((sign) => !oldSigns.has(sign));
}

/** For a look: gives whether the page is newly busy, which it then no longer is. */
export function takeBusy() {
  const isBusy = isNewlyBusy();
  oldSigns = new WeakSet(busySigns());
  return isBusy;
}

/** Waits until the page has stopped changing. @param {number} patienceMs How long a first change may take. */
export async function rest(patienceMs) {
  const start = performance.now();
  let movedAt = start;
  for (let now = start; now - start < BUSIEST_MS + patienceMs; now = performance.now()) {
    const isAwaited = changedAt < start && now - start < patienceMs;
    if (!isAwaited && now - Math.max(changedAt, movedAt) >= QUIET_MS && !hasUnjudged()) {
      if (!isMoving()) return;
      movedAt = now;
    }
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}
