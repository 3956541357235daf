// @ts-nocheck
// Numbers and sentences, by the same rules as draw/words.py.

const FLOAT32_NOISE = 2e-7;
const FEW_NODES = 20;

export function fixed(value, digits = 3) {
  if (!Number.isFinite(value)) return "n/a";
  const units = Math.floor(Math.abs(value) * 10 ** digits * (1 + FLOAT32_NOISE) + 0.5);
  return (value < 0 && units ? "−" : "") + (units / 10 ** digits).toFixed(digits);
}

export function signed(value, digits = 3) {
  const text = fixed(value, digits);
  return value > 0 && Number(text) ? `+${text}` : text;
}

export function percent(share, digits = 1) {
  return Number.isFinite(share) ? `${fixed(100 * share, digits)}%` : "n/a";
}

/**
 * Words an accuracy on so many nodes: "81.5%", or "3 of 4" where they are few.
 * @param {number} share
 * @param {number} nodes
 * @returns {string}
 */
export function accuracyText(share, nodes) {
  const isFew = nodes > 0 && nodes < FEW_NODES && Number.isFinite(share);
  return isFew ? `${Math.round(share * nodes)} of ${nodes}` : percent(share);
}

export function counted(number, noun) {
  return `${number.toLocaleString("en-US")} ${noun}${number === 1 ? "" : "s"}`;
}

// Fills in a sentence that Python wrote.
export function worded(template, values = {}) {
  return template.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

export function shortened(text, most) {
  return text.length <= most ? text : `${text.slice(0, most - 1).trimEnd()}…`;
}

export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
}
