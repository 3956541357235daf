// A model's equations, from screens/equations.py, with the chosen edge's numbers in them.

/** @import { Subject } from "../network/subject.js" */
/** @import { Vectors } from "../network/vectors.js" */
/** @import { Edge, Step } from "../stage/types.js" */

import { useLayoutEffect, useRef } from "preact/hooks";
import { fixed } from "../format.js";
import { sum } from "../network/maths.js";
import { html } from "../stage/hooks.js";

export const PLAIN_EXP_UP_TO = 8; // Larger scores are shown with the best one subtracted.
const VALUES_WRITTEN = 3; // A longer vector ends in an ellipsis.
const TERMS_WRITTEN = 3;
/** @type {Record<string, string>} */
const ROLES_BY_INDEX = { i: "target", j: "source", ij: "edge" };
const ROLES_IN_PICTURE = Object.entries({
  ".node.target": "target",
  ".node.chosen, .name.chosen": "source",
  ".arrow.chosen, .pill.chosen": "edge",
});

/**
 * One line of MathML from draw/maths.py, with a text in each of its slots.
 * @param {{mathml: string, texts?: Record<string, string>}} props
 */
export function Formula({ mathml, texts = {} }) {
  const root = useRef(/** @type {any} */ (null));
  useLayoutEffect(() => {
    for (const slot of root.current.querySelectorAll("[data-slot]")) {
      const text = texts[slot.dataset.slot];
      const followsSign = "+×−".includes(slot.previousSibling?.textContent ?? " ");
      slot.textContent = followsSign && text.startsWith("−") ? `(${text})` : text;
    }
    for (const symbol of root.current.querySelectorAll("msub, msubsup")) {
      const role = ROLES_BY_INDEX[symbol.children[1].textContent];
      if (role) symbol.dataset.role = role;
    }
  });
  return html`<span class="line" ref=${root} dangerouslySetInnerHTML=${{ __html: mathml }} />`;
}

/**
 * Pointing at i, j or their edge, in a formula or in the picture, lights it up in both.
 * @param {{target: Element, currentTarget: HTMLElement}} event on an element that holds the two
 */
export function pointAtEachOther({ target, currentTarget: { dataset } }) {
  const inPicture = ROLES_IN_PICTURE.find(([selector]) => target.closest(selector))?.[1];
  const role = inPicture ?? target.closest("[data-role]")?.getAttribute("data-role") ?? "";
  if (role !== (dataset.pointing ?? "")) dataset.pointing = role;
}

/** @param {number[]} values */
function vectorText(values) {
  const written = values.slice(0, VALUES_WRITTEN).map((value) => fixed(value, 2));
  return `(${written.join(", ")}${values.length > VALUES_WRITTEN ? ", …" : ""})`;
}

/**
 * Returns the text for each slot of the equations, and the conditions that hold for this edge.
 * @param {Subject} subject
 * @param {Edge} chosen
 * @param {Vectors} vectors
 * @param {number} head
 */
function numbersOf({ neighbourhood, facts, node }, chosen, vectors, head) {
  const edge = vectors.edge(chosen.source, head);
  if (!edge) return undefined;
  const { all, kept, total, isOff } = neighbourhood;
  const { root, parameters, degree } = vectors.given;
  const scores = (facts.renormalize ? kept : all).map(({ score }) => score);
  const best = scores.reduce((most, score) => Math.max(most, score), -Infinity);
  const shift = scores.length && Math.abs(best) > PLAIN_EXP_UP_TO ? best : 0;
  const steps = vectors.steps(head).map(([, values]) => values);
  const numbers = {
    score: chosen.score,
    weight: chosen.weight,
    total,
    shift,
    exp: Math.exp(chosen.score - shift),
    denominator: sum(scores.map((score) => Math.exp(score - shift))),
    "degree-i": String(degree(node)),
    "degree-j": String(degree(chosen.source)),
    z: vectorText(edge.z),
    sum: vectorText(steps[0]),
    mean: vectorText(steps[1] ?? steps[0]),
    output: vectorText(steps[steps.length - 1]),
    root: root ? vectorText(vectors.ofOutput(root, head)) : "",
    bias: parameters.bias ? vectorText(vectors.ofOutput(parameters.bias, head)) : "",
    ...vectors.scoring.numbers?.(edge),
  };
  const isCut = facts.renormalize && !isOff && kept.length < all.length;
  const isClipped = Math.abs(chosen.score) >= Math.fround(vectors.settings.score_clip ?? Infinity);
  return {
    texts: Object.fromEntries(Object.entries(numbers).map(([name, x]) => [name, typeof x === "string" ? x : fixed(x)])),
    terms: vectors.scoring.terms?.(edge),
    conditions: {
      kept: chosen.isKept,
      dropped: !chosen.isKept && !isOff,
      off: isOff,
      short: edge.z.length <= VALUES_WRITTEN,
      shifted: shift !== 0 && chosen.isKept,
      cut: isCut,
      whole: !isCut,
      clipped: isClipped,
      unclipped: !isClipped,
    },
  };
}

/**
 * The largest terms of a score's sum.
 * @param {{headings: string[], rows: number[][]}} props
 */
function Terms({ headings, rows }) {
  const terms = rows.map((cells, n) => ({ entry: n + 1, cells, term: cells[cells.length - 1] }));
  terms.sort((x, y) => Math.abs(y.term) - Math.abs(x.term));
  const [shown, rest] = [terms.slice(0, TERMS_WRITTEN).sort((x, y) => x.entry - y.entry), terms.slice(TERMS_WRITTEN)];
  return html`
    <table class="terms">
      <tr>${["entry", ...headings].map((heading) => html`<th class="number">${heading}</th>`)}</tr>
      ${shown.map(
        ({ entry, cells }) => html`
        <tr>${[entry, ...cells.map((value) => fixed(value))].map((text) => html`<td class="number">${text}</td>`)}</tr>`,
      )}
      ${
        rest.length > 0 &&
        html`
        <tr>
          <td class="number" colspan=${headings.length}>${rest.length} more</td>
          <td class="number">${fixed(sum(rest.map(({ term }) => term)))}</td>
        </tr>`
      }
    </table>`;
}

/**
 * Returns which of the formulas for h′ holds in the layer on show.
 * @param {Subject} subject
 */
function kindOfLayer({ facts, layer, heads }) {
  const hasDenseEnds = facts.network?.layers.at(-1)?.concat;
  if (hasDenseEnds) return "later";
  if (layer === facts.heads.length) return heads > 1 ? "averaged" : "output";
  return layer === 1 ? "first" : "later";
}

/**
 * Without an edge's numbers, only the lines that need none are shown.
 * @param {{subject: Subject, steps?: Step[]}} props
 */
export function Equations({ subject, steps = subject.facts.equations ?? [] }) {
  const { chosen, isHidden, head, vectors } = subject;
  const hasEdge = chosen && !chosen.isCut && !isHidden && head !== "mean" && vectors;
  const numbers = hasEdge ? numbersOf(subject, chosen, vectors, head) : undefined;
  /** @type {Record<string, boolean>} */
  const conditions = { ...(numbers?.conditions ?? { whole: true }), [kindOfLayer(subject)]: true };
  return html`<${Steps} steps=${steps} conditions=${conditions} numbers=${numbers} />`;
}

/**
 * The lines of each step whose conditions hold.
 * @param {{steps: Step[], conditions: Record<string, boolean>,
 *   numbers?: {texts: Record<string, string>, terms?: {headings: string[], rows: number[][]}}}} props
 */
export function Steps({ steps, conditions, numbers }) {
  /** @param {[string, string]} line */
  const lineOf = ([mathml, condition]) => {
    if (condition === "terms") return numbers?.terms && html`<${Terms} ...${numbers.terms} />`;
    const holds = !condition || condition.split(", ").every((each) => conditions[each]);
    return (
      holds &&
      (numbers || !mathml.includes("data-slot")) &&
      html`<${Formula} mathml=${mathml} texts=${numbers?.texts} />`
    );
  };
  return html`
    <div class="equations">
      ${steps.map(({ title, role, lines }) => html`<section data-role=${role}><b>${title}</b>${lines.map(lineOf)}</section>`)}
    </div>`;
}
