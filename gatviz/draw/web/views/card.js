// The chosen node's title and class, and what the run makes of it.

/** @import { Subject } from "../network/subject.js" */

import { percent, signed } from "../format.js";
import { html } from "../stage/hooks.js";
import { Dot, Go, Verdict } from "./marks.js";

const ROLES = ["", "training ", "validation ", "test "]; // by the node's part of the split

/** @param {{subject: Subject, withPrediction?: boolean}} props */
export function Card({ subject, withPrediction = true }) {
  const { nodes, node, id, trace, isHidden, edits, isEdited, facts } = subject;
  const isNew = nodes.isNew(node);
  const hasUndo = edits.list.length > 0 || (isEdited && !facts.leadsWithK);
  return html`
    <div class="cards">
      <div class="card" data-trace=${trace.key}>
        <b class="title" title=${nodes.label(node)}>${nodes.label(node)}</b>
        <p class="facts">
          ${
            nodes.classes.length > 0 &&
            !isNew &&
            html`
            <span><${Dot} colour=${nodes.colour(node)} />${nodes.className(node)}</span>`
          }
          <span class="faint">${isNew ? `your own ${nodes.noun}` : `${ROLES[trace.split[node] ?? 0]}${nodes.noun} ${id}`}</span>
          ${withPrediction && !isHidden && html`<${Prediction} subject=${subject} />`}
        </p>
        ${hasUndo && html`<${Undo} subject=${subject} />`}
      </div>
    </div>`;
}

/**
 * The likeliest class, and how far K and the edits have moved it.
 * @param {{subject: Subject}} props
 */
function Prediction({ subject: { nodes, node, trace, before } }) {
  const [guess] = trace.likeliest(node);
  if (!guess) return null;
  const [label, probability] = guess;
  const [was, wasProbability] = before?.likeliest[0] ?? [-1, 0];
  const change =
    was === label
      ? `${signed(100 * (probability - wasProbability), 1)} points`
      : `was ${nodes.classes[was]}, ${percent(wasProbability)}`;
  return html`
    <span>
      Predicted: <${Dot} colour=${nodes.palette[label]} />${`${nodes.classes[label]}, `}
      <b class="probability">${percent(probability)}</b>
      <${Verdict} nodes=${nodes} node=${node} predicted=${label} />
    </span>
    ${was >= 0 && html`<b class="change">${change}</b>`}`;
}

/**
 * Neither Undo nor Reset takes a written paper away.
 * @param {{subject: Subject}} props
 */
function Undo({ subject: { edits, k, runner } }) {
  const paper = edits.without((/** @type {string[]} */ [verb]) => verb !== "paper");
  const hasOthers = edits.list.length > paper.list.length;
  if (!hasOthers && k === runner.ownK) return null;
  return html`
    <p class="actions unsaved">
      ${hasOthers && html`<${Go} change=${edits.undone().change}>Undo<//>`}
      <${Go} change="${paper.change}&k=">Reset<//>
      ${edits.isFull && html`<span class="faint">That is as many edits as a link holds.</span>`}
    </p>`;
}
