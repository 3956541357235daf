// Top-K beside attention dropout, on one neighbourhood. C-GAT replaces the second by the first.

/** @import { Subject } from "../network/subject.js" */
/** @import { Facts, Picture } from "../stage/types.js" */
/** @import { NodeProps } from "./node-view.js" */

import { useRef } from "preact/hooks";
import { counted, fixed, percent } from "../format.js";
import { range, sum } from "../network/maths.js";
import { drawIn, uniform } from "../network/random.js";
import { frame, html } from "../stage/hooks.js";
import { Card } from "./card.js";
import { Go } from "./marks.js";
import { Legend, PictureView } from "./neighbourhood.js";

const ABLATION = "page=compare&view=ladder&random=&at=";

/** @param {Subject} subject */
export function isBesideDropout({ stage, facts, neighbourhood }) {
  const isAsked = stage.value("random") === "true" && stage.value("map") !== "true" && stage.value("list") !== "true";
  return Boolean(isAsked && facts.dropout && neighbourhood.attention.scores && neighbourhood.kept.length);
}

/** @param {Subject} subject */
const dropoutOf = ({ facts }) => /** @type {NonNullable<Facts["dropout"]>} */ (facts.dropout);

/**
 * Returns the neighbourhood in one training step with attention dropout and no top-K. Each head takes the
 * softmax over all the edges, drops each weight by chance, and scales the others up.
 * @param {Subject} subject
 */
function afterDropout(subject) {
  const { stage, node, layer, head, heads, trace } = subject;
  const [{ rate }, drawn] = [dropoutOf(subject), subject.neighbourhoodOf(node)];
  const shown = head === "mean" ? range(heads, 1) : [head];
  for (const edge of drawn.all) Object.assign(edge, { weight: 0, isKept: false });
  for (const each of shown.filter((n) => !trace.droppedHeads.has(`${layer},${n}`))) {
    const scores = drawn.all.map(({ row }) => drawn.attention.scores[row * heads + each - 1]);
    const best = scores.reduce((most, score) => Math.max(most, score));
    const total = sum(scores.map((score) => Math.exp(score - best)));
    drawn.all.forEach((edge, n) => {
      if (uniform(node, drawIn(stage), layer, each, edge.source) < rate) return;
      edge.weight += Math.exp(scores[n] - best) / total / (1 - rate) / shown.length;
      edge.isKept = true;
    });
  }
  const kept = drawn.all.filter((edge) => edge.isKept);
  return Object.assign(drawn, { kept, total: sum(kept.map((edge) => edge.weight)) });
}

/** @param {Subject} subject */
export function describeDropout(subject) {
  const { all, kept } = subject.neighbourhood;
  const [byScore, byChance] = [kept, afterDropout(subject).kept].map(({ length }) => length.toLocaleString("en-US"));
  const where = subject.head === "mean" ? " in at least one head" : "";
  return `Of its ${counted(all.length, "edge")}, top-K keeps ${byScore} by score${where}, and this draw of dropout keeps ${byChance} by chance. Only top-K acts in evaluation.`;
}

/** @param {NodeProps} props */
export function BesideDropout({ block, subject }) {
  const { stage, k, isHidden, facts } = subject;
  const { rate, isUsed } = dropoutOf(subject);
  const descriptions = [subject.neighbourhood, afterDropout(subject)].map((each) => each.describe(1));
  const [trainedWith, trainedWithout] = ["This run was trained with it.", "This run was trained without it."];
  const sides = [
    {
      title: k < Infinity ? `Top-K: the best ${k}` : "Top-K: K is “all”, so nothing is dropped",
      when: "Acts in training and in evaluation.",
      how: "The same scores always keep the same edges.",
      use: facts.trainedK ? `This run was trained with K=${facts.trainedK}.` : trainedWithout,
    },
    {
      title: `Attention dropout: a random ${percent(rate, 0)} go`,
      when: "Acts only in training.",
      how: `Each step draws again, and multiplies the kept weights by ${fixed(1 / (1 - rate), 2)}.`,
      use: isUsed ? trainedWith : trainedWithout,
    },
  ];
  // The pictures number their nodes alike, so only the first lists the titles, below them both.
  const key = useRef(null);
  /** @type {(picture: Picture, n: number) => void} */
  const draw = (picture, n) => picture.show(descriptions[n], { isHidden, key: n === 0 && key.current });
  return html`
    <div ...${frame({ ...block, kind: "Comparison" }, { "beside-dropout": true })}>
      <div class="about">
        <${Card} subject=${subject} withPrediction=${false} />
        <${Go} class="plain unsaved" change=${ABLATION} hidden=${stage.offered(ABLATION) === null}>Does top-K raise accuracy?<//>
      </div>
      <div class="compared">
        ${sides.map(
          ({ title, when, how, use }, n) => html`
          <section>
            <div class="heading">
              <b class="model">${title}</b>
              ${n === 1 && html`<${Go} class="act unsaved" change="draw=${drawIn(stage) + 1}">Draw again<//>`}
              <span><b>${when}</b> ${how} <span class="faint">${facts.wasTrainedHere && use}</span></span>
            </div>
            <${PictureView} version="${subject.key} ${drawIn(stage)} ${rate}"
              draw=${(/** @type {Picture} */ picture) => draw(picture, n)} />
          </section>`,
        )}
      </div>
      <div class="key" ref=${key} />
      <${Legend} descriptions=${descriptions} isHidden=${isHidden} dropped="dropped" note=${subject.caption} />
    </div>`;
}
