// Reading, spelling and editing a board. state/board.py describes its text. A board never changes:
// each edit returns a new one.

/** @import { Board, Node, Point, Setup } from "./types.js" */

import { shortened } from "../../format.js";

export const NODE_NAMES = [..."ABCDEFGHIJKL"];
export const MAX_FEATURE = 4;
export const MAX_PARAMETER = 9.9;
export const MAX_LAYERS = 30;
const PARAMETERS = ["w", "w_target", "a", "a_source", "a_target"];

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
/** @type {(value: number, limit: number, digits?: number) => number} */
export const rounded = (value, limit, digits = 2) => Number(clamp(value, -limit, limit).toFixed(digits));
/** @type {(one: string, other: string) => string} */
const linkOf = (one, other) => [one, other].sort().join("");
/** @param {string} text */
const numbersIn = (text) => text.split(",").map(Number);

/**
 * Returns the board that a text describes, or throws a SyntaxError that names the part at fault.
 * @param {Setup} setup
 * @param {string} text
 * @returns {Board}
 */
export function readBoard({ defaults, grammar }, text) {
  /** @type {Record<string, string>} */
  const parts = {};
  for (const part of `${defaults}/${text}`.split("/").filter(Boolean)) {
    const [name, value = ""] = part.split(/:(.*)/s);
    if (!Object.hasOwn(grammar, name))
      throw new SyntaxError(`A board has no part '${shortened(name, 20)}'. Its 12 nodes are A to L.`);
    if (!new RegExp(`^(${grammar[name].pattern})$`).test(value))
      throw new SyntaxError(`${name} must be ${grammar[name].meaning}.`);
    parts[name] = value;
  }
  /** @type {Board["nodes"]} */
  const nodes = {};
  for (const name of NODE_NAMES.filter((each) => (parts[each] ?? "none") !== "none")) {
    const [first, second, label, ...place] = numbersIn(parts[name]);
    nodes[name] = { features: [first, second], label, place };
  }
  const { scoring, k, softmax, attend, target, source } = parts;
  const pairs = parts.links === "none" ? [] : parts.links.split(",");
  const missing = [...pairs.join(""), target, source].find((name) => !nodes[name]);
  if (missing) throw new SyntaxError(`The board has no node ${missing}.`);
  const links = [...new Set(pairs.filter(([one, other]) => one !== other).map(([one, other]) => linkOf(one, other)))];
  const parameters = Object.fromEntries(PARAMETERS.map((name) => [name, numbersIn(parts[name])]));
  return { nodes, links, parameters, scoring, k, softmax, attend, layers: Number(parts.layers), target, source };
}

/** @param {Board} board */
function partsOf({ nodes, links, parameters, layers, ...rest }) {
  /** @param {Node | undefined} node */
  const spelt = (node) => (node ? [...node.features, node.label, ...node.place] : "none");
  const parts = {
    ...Object.fromEntries(NODE_NAMES.map((name) => [name, spelt(nodes[name])])),
    links: links.length ? [...links].sort() : "none",
    ...parameters,
    ...rest,
    layers: Math.ceil(layers),
  };
  return Object.entries(parts).map(([name, value]) => `${name}:${value}`);
}

/**
 * Returns the text that turns `start` into `board`.
 * @param {Board} board
 * @param {Board} start
 */
export function spellChanges(board, start) {
  const same = new Set(partsOf(start));
  return partsOf(board)
    .filter((part) => !same.has(part))
    .join("/");
}

/** @param {Board} board */
export const namesOf = (board) => Object.keys(board.nodes).sort();

/** @type {(board: Board, one: string, other: string) => boolean} */
export const isLinked = (board, one, other) => board.links.includes(linkOf(one, other));

/**
 * Returns the connected components, as lists of names.
 * @param {Board} board
 */
export function componentsOf(board) {
  /** @type {string[][]} */
  let components = [];
  for (const name of namesOf(board)) {
    const joined = components.filter((each) => board.attend === "all" || each.some((x) => isLinked(board, name, x)));
    components = [...components.filter((each) => !joined.includes(each)), [...joined.flat(), name]];
  }
  return components;
}

/** @type {(board: Board, name: string, fields: Partial<Node>) => Board} */
export const withNode = (board, name, fields) => ({
  ...board,
  nodes: { ...board.nodes, [name]: { ...board.nodes[name], ...fields } },
});

/** @type {(board: Board, name: string, place: number, value: number) => Board} */
export const withEntry = (board, name, place, value) => ({
  ...board,
  parameters: { ...board.parameters, [name]: board.parameters[name].map((old, n) => (n === place ? value : old)) },
});

/**
 * Chooses a target, and keeps the source if that still has an edge into it.
 * @param {Board} board
 * @param {string} target
 */
export function withTarget(board, target) {
  const source = [board.source, ...namesOf(board)].find((name) => isLinked(board, target, name));
  return { ...board, target, source: source ?? target };
}

/**
 * Links two nodes, or cuts their link, and chooses that edge.
 * @param {Board} board
 * @param {string} target
 * @param {string} source
 */
export function withLinkToggled(board, target, source) {
  const link = linkOf(target, source);
  const links = board.links.includes(link) ? board.links.filter((each) => each !== link) : [...board.links, link];
  return { ...board, links, target, source };
}

/**
 * Adds a node, and chooses it. The board must have room for one.
 * @param {Board} board
 * @param {Point} [place] Without one, it goes where there is most room.
 */
export function withNewNode(board, place) {
  const name = /** @type {string} */ (NODE_NAMES.find((each) => !board.nodes[each]));
  const others = Object.values(board.nodes);
  /** @param {number[]} ticks */
  const grid = (ticks) => ticks.flatMap((x) => ticks.map((y) => [x, y]));
  const [usedFeatures, usedPlaces] = [others.map((node) => node.features), others.map((node) => node.place)];
  const features = emptiest(grid([-3, -2, -1, 0, 1, 2, 3]), usedFeatures);
  place ??= emptiest(grid([5, 20, 35, 50, 65, 80, 95]), usedPlaces);
  return withTarget(withNode(board, name, { features, label: 1, place }), name);
}

/**
 * Returns the candidate that is furthest from all the points that are taken.
 * @param {Point[]} candidates
 * @param {Point[]} taken
 */
export function emptiest(candidates, taken) {
  /** @param {Point} point */
  const room = ([x, y]) => Math.min(...taken.map((other) => Math.hypot(other[0] - x, other[1] - y)));
  return candidates.reduce((best, each) => (room(each) > room(best) ? each : best));
}

/**
 * Removes the chosen node, which must not be the only one.
 * @param {Board} board
 */
export function withoutTarget(board) {
  const { [board.target]: _, ...nodes } = board.nodes;
  const rest = { ...board, nodes, links: board.links.filter((link) => !link.includes(board.target)) };
  return withTarget(rest, namesOf(rest)[0]);
}
