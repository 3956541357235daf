// Kept's panel: what K does to the whole graph.

/** @import { Subject } from "../../network/subject.js" */
/** @import { Effect as Figures } from "../../stage/types.js" */

import { accuracyText, percent } from "../../format.js";
import { FALSE_LINK } from "../../network/edits.js";
import { TRAINING, VALIDATION } from "../../network/nodes.js";
import { html, useLastKnown, useLater } from "../../stage/hooks.js";
import { useAccuracy } from "../node-view.js";

/**
 * Returns top-K's figures over all heads that are on, as analysis/top_k.py has them.
 * @param {Subject} subject
 * @returns {Generator<unknown, Figures>}
 */
function* effectOf({ trace, facts }) {
  yield* trace.complete();
  const { edges, nodes, split } = trace;
  /** @param {number} layer */
  const headsOff = (layer) => [...trace.droppedHeads].filter((pair) => pair.startsWith(`${layer},`)).length;
  const layers = facts.heads.map((heads, n) => ({ ...trace.attention(n + 1, 0), headsOn: heads - headsOff(n + 1) }));
  /** @param {number} node */
  const known = (node) => ([TRAINING, VALIDATION].includes(split[node]) ? nodes.labels[node] : -1);
  const sums = { kept: 0, within: 0, across: 0, added: 0, addedKept: 0 };
  const losers = new Set();
  for (let e = 0; e < edges.source.length; e++) {
    let [kept, chances] = [0, 0];
    for (const layer of layers) {
      chances += layer.headsOn * (layer.present?.[e] ?? 1);
      for (let head = 0; head < layer.heads; head++) kept += layer.kept[e * layer.heads + head];
    }
    const [share, source, target] = [kept / Math.max(chances, 1), edges.source[e], edges.target[e]];
    sums.kept += share;
    if (share < 1) losers.add(target);
    if (source !== target && Math.min(known(source), known(target)) >= 0)
      sums[known(source) === known(target) ? "within" : "across"] += share;
    if (edges.added[e] === FALSE_LINK) [sums.added, sums.addedKept] = [sums.added + 1, sums.addedKept + share];
    if (e % 4096 === 0) yield;
  }
  return {
    edges_kept: sums.kept / edges.source.length,
    nodes_affected: losers.size / nodes.ids.length,
    within_class: sums.within / (sums.within + sums.across),
    added_removed: 1 - sums.addedKept / sums.added,
  };
}

/** @param {{subject: Subject}} props */
export function Effect({ subject }) {
  const { facts, trace, runner, parts, stage, nodes, isEdited } = subject;
  const canWorkOut = !facts.effect && (parts.layers ?? []).map((name) => stage.part(name)).every(Boolean);
  const effect = useLater(canWorkOut && trace.key, () => effectOf(subject)) ?? facts.effect;
  const [accuracy, k] = [useAccuracy(), subject.k < Infinity ? subject.k : "all"];
  const shown = useLastKnown(effect && accuracy !== undefined ? { ...effect, accuracy, k } : undefined);
  if (!shown) return null;
  /** @type {[number, string, string?][]} */
  const rows = [
    [shown.edges_kept, "edges kept"],
    [shown.nodes_affected, `${nodes.noun}s that lose any`],
    [shown.within_class, "kept edges within a class"],
    [shown.added_removed, "false links dropped"],
    [shown.accuracy, "validation accuracy", accuracyText(shown.accuracy, facts.valNodes)],
  ];
  const trainedK = facts.trainedK ?? "all";
  const asTrained = isEdited && runner.isAsTrained ? facts.accuracy : facts.before?.accuracy;
  const gives = typeof asTrained === "number" ? `, which gives ${accuracyText(asTrained, facts.valNodes)}` : "";
  return html`
    <b class="title">The whole graph at K=${shown.k}</b>
    <table class="facts">
      ${rows.map(
        ([share, label, text = percent(share)]) =>
          Number.isFinite(share) &&
          html`
        <tr><td class="number weight">${text}</td><td class="wide">${label}</td></tr>`,
      )}
    </table>
    ${
      facts.wasTrainedHere &&
      (trainedK !== shown.k || isEdited) &&
      html`
      <p class="faint">It was trained with K=${trainedK}${gives}.</p>`
    }`;
}
