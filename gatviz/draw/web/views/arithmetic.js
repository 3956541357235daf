// One edge in the model's equations, beside the neighbourhood or the node's sums in aligned columns.

/** @import { Subject } from "../network/subject.js" */
/** @import { Vectors } from "../network/vectors.js" */
/** @import { Edge, Picture } from "../stage/types.js" */
/** @import { NodeProps } from "./node-view.js" */

import { fixed } from "../format.js";
import { sum } from "../network/maths.js";
import { changeOf } from "../stage/address.js";
import { classes, frame, html } from "../stage/hooks.js";
import { Card } from "./card.js";
import { Equations, pointAtEachOther } from "./equations.js";
import { Go, heat, SourceCell } from "./marks.js";
import { descriptionOf, Legend, lookOf, PictureView } from "./neighbourhood.js";
import { nodeView } from "./node-view.js";

const [ROWS, ALL_ROWS] = [12, 200];
const [NUMBERS_UP_TO, CELLS_UP_TO] = [4, 64]; // These are lengths of a vector.

export const Arithmetic = nodeView(ArithmeticBody, describe);

/** @param {Subject} subject */
function describe(subject) {
  const { chosen, neighbourhood } = subject;
  if (!chosen) return "No edge leads here, so the sum of the messages is zero.";
  const edge = chosen.isLoop ? "Its self-loop" : `The edge from ${subject.name(chosen)}`;
  if (chosen.isCut) return `${edge} is cut.`;
  if (!neighbourhood.kept.length) return "This head is switched off, so it sends nothing.";
  if (!neighbourhood.attention.scores)
    return `${edge} weighs ${fixed(chosen.weight)}, which follows from the two degrees alone.`;
  const scored = `${edge} has the attention score ${fixed(chosen.score)}`;
  return chosen.isKept
    ? `${scored}, which the softmax turns into the attention weight ${fixed(chosen.weight)}.`
    : `${scored}, too little for the top K, so it weighs 0.`;
}

/** @param {NodeProps} props */
function ArithmeticBody({ block, subject }) {
  const { stage, isHidden, vectors, nodes } = subject;
  const isTable = stage.value("list") === "true" && !isHidden;
  const description = descriptionOf(subject);
  const draw = (/** @type {Picture} */ picture) => picture.show(description, lookOf(subject));
  const picture = html`
    <${PictureView} version=${subject.key} draw=${draw} />
    <${Legend} descriptions=${[description]} isHidden=${isHidden} />`;
  const lack =
    !vectors &&
    !stage.host.hasPython &&
    html`
    <p class="faint">This file holds the numbers only for the ${nodes.noun} and layer that it opens on.</p>`;
  return html`
    <div ...${frame(block)} onPointerOver=${pointAtEachOther}>
      <${Card} subject=${subject} />
      <div class="main">${isTable ? lack || (vectors && html`<${Sums} subject=${subject} vectors=${vectors} />`) : picture}</div>
      <div class="formula">${!isTable && lack}<${Equations} subject=${subject} /></div>
    </div>`;
}

/**
 * A vector as cells of colour. A short one shows its numbers.
 * @param {{values: number[], scale: number}} props
 */
function Strip({ values, scale }) {
  const written = values.length <= NUMBERS_UP_TO;
  return html`
    <span class=${classes({ strip: true, written })} title=${values.map((value) => fixed(value, 4)).join(" ")}>
      ${values.slice(0, CELLS_UP_TO).map(
        (value) => html`
        <i class=${value < 0 ? "minus" : ""} style=${heat(value / scale)}>${written && fixed(value, 2)}</i>`,
      )}
      ${values.length > CELLS_UP_TO && "…"}
    </span>`;
}

/** @param {{subject: Subject, vectors: Vectors}} props */
function Sums({ subject, vectors }) {
  const { neighbourhood, chosen, nodes, facts, layer, showsAll } = subject;
  const { all, total, attention, notKept } = neighbourhood;
  const head = Number(subject.head); // This view does not offer the mean of the heads.
  const scale = facts.scales?.[layer - 1] ?? 1;
  const rows = all
    .filter((edge, n) => n < (showsAll ? ALL_ROWS : ROWS) || edge === chosen)
    .flatMap((edge) => {
      const z = vectors.edge(edge.source, head)?.z;
      return z ? { edge, z, message: z.map((value) => edge.weight * value) } : [];
    });
  const steps = vectors.steps(head);
  const restOfSum = steps[0][1].map((value, c) => value - sum(rows.map(({ message }) => message[c])));
  const before = attention.scores ? 3 : 2; // This many columns stand before the vectors.
  /** @type {(name: string, values: number[]) => unknown} */
  const strip = (name, values) => html`<td class=${name}><${Strip} values=${values} scale=${scale} /></td>`;
  /** @param {{edge: Edge, z: number[], message: number[]}} row */
  const rowOf = ({ edge, z, message }) => {
    const change = changeOf({ source: nodes.ids[edge.source] });
    return html`
      <tr class=${classes({ dropped: !edge.isKept, chosen: edge === chosen })} data-go=${change}>
        <${SourceCell} nodes=${nodes} edge=${edge} change=${change} />
        ${attention.scores && html`<td class="number score">${fixed(edge.score)}</td>`}
        <td class="number weight">${edge.isKept ? fixed(edge.weight) : notKept}</td>
        ${strip("z", z)}${strip("message", message)}
      </tr>`;
  };
  return html`
    <div class="body">
      <table class="sums">
        <thead>
          <tr>
            <th>Attends to</th>
            ${attention.scores && html`<th class="number">Score e</th>`}
            <th class="number">Weight α</th><th>Message z</th><th>α z</th>
          </tr>
        </thead>
        <tbody>
          ${rows.map(rowOf)}
          ${
            rows.length < all.length &&
            html`
            <tr class="faint">
              <td colspan=${before - 1}><${Go} class="" change="all=true">${all.length - rows.length} more, together<//></td>
              <td class="number">${fixed(total - sum(rows.map(({ edge }) => edge.weight)))}</td>
              <td />
              ${strip("message", restOfSum)}
            </tr>`
          }
        </tbody>
        <tfoot>
          ${steps.map(
            ([name, values], n) => html`
            <tr>
              ${n === 0 && html`<td class="number total" colspan=${before}>${fixed(total)}</td>`}
              <td class="number" colspan=${n ? before + 1 : 1}>${name}</td>
              ${strip("step", values)}
            </tr>`,
          )}
        </tfoot>
      </table>
    </div>
    <p class="legend">${`${facts.destinations?.[layer - 1]} Colours run from −${scale} (teal) to ${scale} (violet).`}</p>`;
}
