// What the model on show and its rival take a written paper for, with its citations and without.

/** @import { Edits } from "../../network/edits.js" */
/** @import { Subject } from "../../network/subject.js" */
/** @import { Guess, Runner as Run } from "../../stage/types.js" */

import { counted, percent } from "../../format.js";
import { Runner } from "../../network/trace.js";
import { html, useLastKnown, useLater } from "../../stage/hooks.js";
import { Dot, Go } from "../marks.js";
import { citedBy, FalseCitation, isCitation } from "./citations.js";

/** @typedef {{model: string, now: Guess, alone: Guess}} Verdict `alone` is from the paper's words alone. */

/**
 * @param {Run} runner
 * @param {Edits} edits
 * @param {number} k
 * @returns {Generator<unknown, Verdict>}
 */
function* verdictOf(runner, edits, k) {
  const node = runner.nodes.ids.length; // The written paper comes after all others.
  const unlinked = edits.without((/** @type {string[]} */ edit) => isCitation(edit) && edit[1] !== edit[2]);
  const [now] = (yield* runner.once(edits, k)).likeliest(node);
  const [alone] = (yield* runner.once(unlinked, k)).likeliest(node);
  return { model: runner.facts.model, now, alone };
}

/**
 * The rival keeps its own K and all its heads.
 * @param {Subject} subject
 * @param {Run | undefined} rival
 */
function* findings(subject, rival) {
  const { runner, edits, k, nodes } = subject;
  const verdicts = [yield* verdictOf(runner, edits, k)];
  const allHeads = edits.without((/** @type {string[]} */ [verb]) => verb === "head");
  if (rival) verdicts.push(yield* verdictOf(rival, allHeads, rival.ownK));
  return { verdicts, citedClasses: citedBy(subject).map((id) => Number(nodes.labels[nodes.places.get(id)])) };
}

/**
 * Says what the citations do to each model.
 * @param {Subject} subject
 * @param {{verdicts: Verdict[], citedClasses: number[]}} found
 */
function describe({ nodes: { noun }, facts }, { verdicts, citedClasses }) {
  if (!citedClasses.length) return "";
  if (facts.direction === "forward")
    return `In this run, messages go only from a ${noun} to those that it cites. So its citations send it nothing.`;
  const strays = citedClasses.filter((label) => label >= 0 && verdicts.every(({ alone }) => alone[0] !== label)).length;
  const outcomes = strays ? ["resists", "is misled"] : ["keeps its answer", "changes its answer"];
  const told = verdicts.map(({ model, now, alone }) => `${model} ${outcomes[Number(now[0] !== alone[0])]}`);
  const start = strays
    ? `It cites ${counted(strays, noun)} of another class than its words suggest`
    : "With its citations";
  return `${start}: ${told.join("; ")}.`;
}

/** @param {{subject: Subject}} props */
export function Verdicts({ subject }) {
  const { stage, parts, facts, trace, nodes, edits } = subject;
  const rival = facts.rival && Runner.of(stage, { parts: parts.rival, facts: facts.rival });
  const hasWords = Boolean(edits.paper?.words.length);
  const key = hasWords && (rival || !facts.rival) && `${trace.key} ${parts.rival?.outcome}`;
  const found = useLastKnown(useLater(key, () => findings(subject, rival)));
  if (!found || !hasWords) return html`<div class="verdict" />`;
  /** @param {Guess} guess */
  const cellOf = ([label, probability]) => html`
    <td title=${nodes.classes[label]}>
      <div><${Dot} colour=${nodes.palette[label]} /><span>${nodes.classes[label]}</span> <b>${percent(probability, 0)}</b></div>
    </td>`;
  return html`
    <div class="verdict">
      <table>
        <tr><th /><th class="faint">Words alone</th><th class="faint">With citations</th></tr>
        ${found.verdicts.map(
          ({ model, now, alone }, n) => html`
          <tr>
            <td>
              ${
                n === 0
                  ? html`<b>${model}</b>`
                  : html`<${Go} class="plain" change=${facts.rival?.change} title="Show this ${nodes.noun} under ${model}">${model}<//>`
              }
            </td>
            ${cellOf(alone)}${found.citedClasses.length ? cellOf(now) : html`<td class="faint">It cites nothing yet.</td>`}
          </tr>`,
        )}
      </table>
      <p class="actions unsaved">
        ${facts.direction !== "forward" && html`<${FalseCitation} subject=${subject} label=${found.verdicts[0].alone[0]} />`}
      </p>
      <p class="reason">${describe(subject, found)}</p>
    </div>`;
}
