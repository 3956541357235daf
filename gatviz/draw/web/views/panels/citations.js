// What a written paper cites: a box to find a paper, suggestions, and a false citation to try.

/** @import { Edits } from "../../network/edits.js" */
/** @import { Subject } from "../../network/subject.js" */

import { useMemo } from "preact/hooks";
import { NEW_ID } from "../../network/edits.js";
import { range } from "../../network/maths.js";
import { changeOf } from "../../stage/address.js";
import { html } from "../../stage/hooks.js";
import { Dot, Go } from "../marks.js";
import { Search } from "../search.js";

const SUGGESTED = 3;

/** @type {string | undefined} The false citation that the button added. It never removes any other. */
let tried;

/** @param {string[]} edit */
export const isCitation = (edit) => ["add", "cut"].includes(edit[0]) && edit.includes(NEW_ID, 1);

/**
 * Returns the change that makes these edits and shows the written paper.
 * @param {Edits} edits
 * @param {string} [source] the id of the edge to choose
 */
export function showing(edits, source = "") {
  return `${edits.change}&${changeOf({ node: NEW_ID, source })}`;
}

/**
 * Returns the ids that the written paper cites, in the order of citing.
 * @param {Subject} subject
 * @returns {string[]}
 */
export function citedBy({ edits, nodes }) {
  const ids = new Set();
  for (const [verb, ...ends] of edits.list.filter(isCitation))
    ids[verb === "add" ? "add" : "delete"](ends.find((/** @type {string} */ id) => id !== NEW_ID));
  return [...ids].filter((id) => nodes.places.has(id));
}

/**
 * Returns the edits with one citation more ("add") or less ("cut"). Its ends are in Python's order.
 * @param {Subject} subject
 * @param {"add" | "cut"} verb
 * @param {string} id
 * @param {Edits} [edits]
 */
function citing(subject, verb, id, edits = subject.edits) {
  return edits.plus(verb, ...(subject.facts.direction === "both" ? [id, NEW_ID] : [NEW_ID, id]));
}

/**
 * Returns the papers that have a title and share any of these words, those that share most first.
 * @param {Subject} subject
 * @param {Set<string>} words
 */
function alike({ runner: { nodes } }, words) {
  const shared = range(nodes.ids.length).map((n) =>
    nodes.names?.[n] === "" ? 0 : nodes.wordsOf(n).filter((/** @type {string} */ word) => words.has(word)).length,
  );
  return [...shared.keys()].filter((n) => shared[n]).sort((a, b) => shared[b] - shared[a]);
}

/** @param {{subject: Subject}} props */
export function Citations({ subject }) {
  const { nodes, edits, stage, parts } = subject;
  const cited = citedBy(subject);
  const words = edits.wordsOf(NEW_ID, edits.paper?.words);
  const candidates = useMemo(() => alike(subject, new Set(words)), [parts.graph, String(words)]);
  const suggested = candidates
    .slice(0, 2 * SUGGESTED)
    .map((n) => nodes.ids[n])
    .filter((id) => !cited.includes(id));
  /** @param {string} id */
  const onChoose = (id) => stage.go(showing(cited.includes(id) ? edits : citing(subject, "add", id), id));
  // After the first click of a double click, another paper's button lies under the pointer.
  const ignoreSecondClick = (/** @type {MouseEvent} */ event) => event.detail > 1 && event.stopPropagation();
  /** @param {string} id */
  const rowOf = (id) => {
    const [node, isCited] = [nodes.places.get(id), cited.includes(id)];
    const change = isCited ? showing(citing(subject, "cut", id)) : showing(citing(subject, "add", id), id);
    return html`
      <p class=${isCited ? "" : "suggested unsaved"}>
        <${Go} class="act unsaved" change=${change} onClick=${ignoreSecondClick}>${isCited ? "Uncite" : "Cite"}<//>
        <${Dot} colour=${nodes.colour(node)} title=${nodes.className(node)} />
        <span title=${nodes.label(node)}>${nodes.label(node)}</span>
      </p>`;
  };
  return html`
    <${Search} block=${{ kind: "Search", label: "Cite", graph: parts.graph, onChoose }} />
    <div class="citations">${[...cited, ...suggested].slice(0, Math.max(cited.length, SUGGESTED)).map(rowOf)}</div>`;
}

/**
 * Returns the id of the best-connected paper of each class but this one.
 * @param {Subject} subject
 * @param {number} label
 * @returns {string[]}
 */
function straysFrom({ runner: { nodes, edges } }, label) {
  const degree = (/** @type {number} */ n) => edges.offsets[n + 1] - edges.offsets[n];
  const others = range(nodes.ids.length)
    .filter((n) => ![-1, label].includes(nodes.labels[n]) && nodes.names?.[n] !== "")
    .sort((a, b) => degree(b) - degree(a));
  const best = new Map();
  for (const n of others) if (!best.has(nodes.labels[n])) best.set(nodes.labels[n], nodes.ids[n]);
  return [...best.values()];
}

/**
 * A button that cites a paper of each other class in turn, in place of the one that it cited last.
 * @param {{subject: Subject, label: number}} props `label` is the class that the paper's words suggest.
 */
export function FalseCitation({ subject, label }) {
  const { edits, parts } = subject;
  const cited = citedBy(subject);
  if (!cited.some((id) => id === tried)) tried = undefined;
  const strays = useMemo(() => straysFrom(subject, label), [parts.outcome, label]);
  const start = strays.findIndex((id) => id === tried) + 1;
  const next = [...strays.slice(start), ...strays.slice(0, start)].find((id) => !cited.includes(id));
  if (next === undefined) return null;
  const rest = edits.without(
    (/** @type {string[]} */ edit) => isCitation(edit) && edit.slice(1).some((id) => id === tried),
  );
  return html`
    <${Go} change=${showing(citing(subject, "add", next, rest), next)} onClick=${() => (tried = next)}
      title="A well-known paper of another class, chosen with no look at what it does to either model.">
      ${tried === undefined ? "Add a false citation" : "Try another false citation"}
    <//>`;
}
