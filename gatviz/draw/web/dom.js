// Small helpers for the drawings, which build their elements by hand. Everything else uses Preact.

/**
 * Appends a new element to a parent, and returns it.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {ParentNode} parent
 * @param {object} [properties]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/**
 * Calls a function whenever an element changes its size, until the signal aborts.
 * @param {Element} node
 * @param {AbortSignal} signal
 * @param {() => void} act
 */
export function onResize(node, signal, act) {
  const sizes = new ResizeObserver(act);
  sizes.observe(node);
  signal.addEventListener("abort", () => sizes.disconnect());
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
