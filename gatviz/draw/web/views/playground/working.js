// The chosen edge's equations, with its numbers in them.

/** @import { PanelProps } from "./types.js" */

import { sum } from "../../network/maths.js";
import { scoringNamed } from "../../network/scorings.js";
import { html } from "../../stage/hooks.js";
import { PLAIN_EXP_UP_TO, Steps } from "../equations.js";
import { hasScores, weightSum } from "./layer.js";
import { numberText, pointText } from "./words.js";

/** @param {PanelProps} panel */
export function Working({ setup, board, layers, layer, isHidden }) {
  const { target, source } = board;
  const { steps } = setup.scorings[board.scoring];
  const edge = layer.edges[target][source];
  const hasSoftmax = board.softmax === "on" || !hasScores(board);
  const heading = html`
    <h2>
      Edge from j = ${source} to i = ${target}${layers.length > 1 && `, in layer ${layers.length}`}
      ${!edge && html` <small>These two are not linked, so the weight is 0.</small>`}
    </h2>`;
  // A class that is predicting the weights may see how a score is made, and no more.
  if (isHidden) return html`${heading}<${Steps} steps=${steps.slice(0, 1)} conditions=${{}} />`;
  if (!edge) return html`${heading}<${Steps} steps=${steps} conditions=${{ whole: hasSoftmax, raw: !hasSoftmax }} />`;

  const row = Object.values(layer.edges[target]);
  const scores = row.filter(({ isKept }) => isKept).map(({ score }) => score);
  const shift = Math.abs(Math.max(...scores)) > PLAIN_EXP_UP_TO ? Math.max(...scores) : 0;
  const scoring = scoringNamed(board.scoring);
  const vectors = { ...board.parameters, z: layer.messages[source], zTarget: layer.queries[target] };
  const numbers = {
    score: edge.score,
    weight: edge.weight,
    total: weightSum(layer, target),
    shift,
    exp: Math.exp(edge.score - shift),
    denominator: sum(scores.map((score) => Math.exp(score - shift))),
    "degree-i": String(row.length),
    "degree-j": String(Object.keys(layer.edges[source]).length),
    z: pointText(vectors.z),
    output: pointText(layer.output[target]),
    ...scoring.numbers?.(vectors),
  };
  const conditions = {
    unclipped: true,
    whole: hasSoftmax && scores.length === row.length,
    cut: hasSoftmax && scores.length < row.length,
    kept: hasSoftmax && edge.isKept,
    shifted: hasSoftmax && edge.isKept && shift !== 0,
    raw: !hasSoftmax,
    counted: edge.isKept,
    dropped: !edge.isKept,
  };
  const texts = Object.fromEntries(
    Object.entries(numbers).map(([name, value]) => [name, typeof value === "string" ? value : numberText(value)]),
  );
  return html`${heading}<${Steps} steps=${steps} conditions=${conditions} numbers=${{ texts, terms: scoring.terms?.(vectors) }} />`;
}
