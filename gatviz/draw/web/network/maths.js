// Arithmetic on vectors.

/** @typedef {ArrayLike<number>} Vector */

/**
 * Returns the dot product of `length` values of x, from xAt on, and of y, from yAt on.
 * @param {Vector} x
 * @param {number} xAt
 * @param {Vector} y
 * @param {number} yAt
 * @param {number} length
 */
export function inner(x, xAt, y, yAt, length) {
  let sum = 0;
  for (let c = 0; c < length; c++) sum += x[xAt + c] * y[yAt + c];
  return sum;
}

/**
 * @param {Vector} x
 * @param {Vector} y
 */
export function dot(x, y) {
  return inner(x, 0, y, 0, x.length);
}

/** @param {number[]} values */
export function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

/** @param {number[][]} vectors */
export function meanOf(vectors) {
  return vectors[0].map((_, c) => sum(vectors.map((vector) => vector[c])) / vectors.length);
}

/**
 * Returns `count` whole numbers in a row.
 * @param {number} count
 * @param {number} [first]
 */
export function range(count, first = 0) {
  return Array.from({ length: count }, (_, n) => first + n);
}
