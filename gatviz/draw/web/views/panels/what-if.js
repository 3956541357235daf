// The What if panel: adding a link, the list of edits, and how far they reach.

/** @import { Subject } from "../../network/subject.js" */

import { accuracyText, counted, shortened } from "../../format.js";
import { NEW_ID } from "../../network/edits.js";
import { html, useLater } from "../../stage/hooks.js";
import { useAccuracy } from "../node-view.js";
import { Search } from "../search.js";

const MOVED_FROM = 1e-6; // A smaller change of a probability is rounding.
const HOW_TO =
  "Cut an edge with ✂, or add one here, or by dragging on the whole graph or the second hop. " +
  "What the network has learnt stays frozen.";

/**
 * Returns how many nodes' probabilities the edits move, and how many predictions they change.
 * @param {Subject} subject
 */
function* reachOf({ runner: { base }, trace }) {
  yield* base.complete();
  yield* trace.complete();
  let [moved, flipped] = [0, 0];
  for (let node = 0; node < base.nodes.ids.length; node++) {
    const [[before], [after]] = [base.likeliest(node), trace.likeliest(node)];
    if (before[0] !== after[0]) flipped++;
    if (before[0] !== after[0] || Math.abs(before[1] - after[1]) > MOVED_FROM) moved++;
    if (node % 256 === 0) yield;
  }
  return { moved, flipped };
}

/** @param {{subject: Subject}} props */
export function WhatIf({ subject }) {
  const { nodes, edits, isEdited, trace, parts, facts } = subject;
  const [reach, accuracy] = [useLater(isEdited && trace.key, () => reachOf(subject)), useAccuracy()];
  let text = isEdited ? "Running the whole graph…" : HOW_TO;
  if (reach)
    text = `The edits reach ${counted(reach.moved, nodes.noun)} and change ${counted(reach.flipped, "prediction")}.`;
  if (reach && Number.isFinite(accuracy)) {
    const [from, to] = [facts.accuracy, accuracy].map((share) => accuracyText(Number(share), facts.valNodes));
    text += ` Validation accuracy goes from ${from} to ${to}.`;
  }
  /** @param {string} id */
  const name = (id) => (nodes.places.has(id) ? `“${shortened(nodes.label(nodes.places.get(id)), 36)}”` : id);
  /** @param {string[]} edit */
  const told = ([verb, first, second]) =>
    ({
      head: `Switched head ${second} of layer ${first}`,
      paper: `Wrote ${name(NEW_ID)}`,
      cut: `Cut ${name(first)} – ${name(second)}`,
      add: `Linked ${name(first)} – ${name(second)}`,
    })[verb] ?? `Switched “${second}” ${verb} in ${name(first)}`;
  const onChoose = (/** @type {string} */ id) => subject.addLink(id);
  return html`
    <p class="reason">${text}</p>
    <${Search} block=${{ kind: "Search", label: "Add a link from", graph: parts.graph, action: "add", onChoose }} />
    <ol class="edits">${edits.list.map((/** @type {string[]} */ edit) => html`<li>${told(edit)}</li>`)}</ol>`;
}
