// What is sent to the engine at once. A long page goes in parts, first the part that the listener is in.

/** @typedef {import("./block.js").Block} Block */

const ENOUGH = 20_000;
/** A part goes on to the next heading, since sentences are ranked within sections, but not past this. */
const MOST = 30_000;

/**
 * Each block that is wanted, with what its meaning may hang on: its neighbours, and the heading above it.
 * @param {Block[]} blocks
 * @param {Set<Block>} wanted
 * @param {Block} [current]
 */
export function batchesOf(blocks, wanted, current) {
  /** @type {Block[][]} */
  const batches = [[]];
  let [size, first] = [0, 0];
  /** @type {Block | undefined} */
  let heading;
  for (const [number, block] of blocks.entries()) {
    const isSent = [number - 1, number, number + 1].some((near) => wanted.has(blocks[near]));
    if (size > (block.kind === "heading" ? ENOUGH : MOST - (isSent && block.isProse ? block.text.length : 0))) {
      batches.push([]);
      size = 0;
    }
    if (block === current) first = batches.length - 1;
    if (isSent) {
      const added = heading && block.kind !== "heading" ? [heading, block] : [block];
      batches[batches.length - 1].push(...added);
      for (const each of added) size += each.request.text.length;
      heading = undefined;
    } else if (block.kind === "heading") heading = block;
  }
  return [...batches.slice(first), ...batches.slice(0, first).reverse()].filter((batch) =>
    batch.some((block) => wanted.has(block)),
  );
}
