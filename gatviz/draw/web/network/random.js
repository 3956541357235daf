// Random numbers that a link can repeat. `_uniform` in analysis/margins.py gives the same ones.

/**
 * Returns a number from 0 up to 1 that depends only on some whole numbers. It mixes them as MurmurHash3 does.
 * @param {number[]} keys
 */
export function uniform(...keys) {
  let state = 0;
  for (const key of keys) {
    state = (state + key + 0x9e3779b9) >>> 0;
    state = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    state = Math.imul(state ^ (state >>> 13), 0xc2b2ae35);
    state = (state ^ (state >>> 16)) >>> 0;
  }
  return state / 2 ** 32;
}

/**
 * Returns the number of the draw that the address asks for.
 * @param {import("../stage/address.js").Address} address
 */
export function drawIn(address) {
  return Number(address.value("draw")) >>> 0;
}
