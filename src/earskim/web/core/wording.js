// Words for messages.

/**
 * @param {number} count
 * @param {string} unit
 */
export function counted(count, unit) {
  return `${count} ${unit}${count === 1 ? "" : "s"}`;
}
