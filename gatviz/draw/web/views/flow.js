// One node through the whole network: its features, a layer's heads, their joined output, the next
// layer, and its class. Of a deep network, the layers before and after those two are folded.

/** @import { Subject } from "../network/subject.js" */
/** @import { Guess } from "../stage/types.js" */
/** @import { NodeProps } from "./node-view.js" */
/** @import { Spokes } from "./stars.js" */

import { counted, percent } from "../format.js";
import { range, sum } from "../network/maths.js";
import { changeOf } from "../stage/address.js";
import { classes, frame, html } from "../stage/hooks.js";
import { BlockView } from "../stage/page.js";
import { Card } from "./card.js";
import { Dot, Go, Verdict } from "./marks.js";
import { nodeView } from "./node-view.js";
import { spokesOf, Star, StarLegend, Stars, toArithmetic } from "./stars.js";

const [CLASSES_SHOWN, CELLS_SHOWN] = [10, 128];
const [VIOLET, TEAL] = ["132 76 240", "13 148 136"]; // These suit both themes. The legend's styles repeat them.
/** @type {Record<string, string>} */
const SPELT_OUT = {
  GAT: "a graph attention network",
  GATv2: "a graph attention network",
  "C-GAT": "a constrained graph attention network",
  GCN: "a graph convolutional network",
};

export const Flow = nodeView(FlowBody, describe);

/**
 * Says what the model is, to a reader who knows none of our terms.
 * @param {Subject} subject
 */
function describe({ nodes, facts, k }) {
  const { noun, featureNoun, title, total } = nodes;
  const model = `${facts.model}, ${SPELT_OUT[facts.model] ?? "a graph neural network"},`;
  const data = `the ${counted(total, noun)} of the data set “${title}”`;
  const task = nodes.classes.length ? `sorts ${data} into ${nodes.classes.length} classes` : `describes ${data}`;
  const start = `${model} ${task}: it mixes each ${noun}'s ${featureNoun} with those of linked ${noun}s`;
  if (!facts.hasScores || facts.network?.scoring === "uniform") return `${start}, using fixed weights.`;
  const [heads] = facts.heads;
  const weighs = heads > 1 ? `learns ${heads} ways to weigh them (its heads)` : "learns how to weigh them";
  if (k === Infinity) return `${start}, and ${weighs}.`;
  return `${start}, ${weighs}, and keeps only the best K=${k}${heads > 1 ? " in each" : ""}.`;
}

/**
 * Returns the node's output in one layer, and whether that is the heads' results side by side.
 * Returns undefined if the page cannot work it out, and Python has not sent it.
 * @param {Subject} subject
 * @param {number} layer
 * @returns {{values: Float32Array, isJoined: boolean} | undefined}
 */
function outputOf(subject, layer) {
  const { pass } = subject.trace;
  if (!pass) return givenOutputs(subject)?.layers[layer - 1];
  return { values: pass.hidden(layer, subject.node), isJoined: pass.layer(layer).concat };
}

/**
 * Returns what `_outputs` in screens/home.py sends, if that holds for the node and the K on show.
 * @param {Subject} subject
 */
function givenOutputs({ stage, parts, trace, id }) {
  const part = stage.part(parts.outputs);
  return part?.id === id && trace.outcome ? part : undefined;
}

/** @param {NodeProps & {block: {has_dense_ends?: boolean}}} props */
function FlowBody({ block, subject }) {
  const { stage, parts, facts, nodes, isHidden } = subject;
  const depth = facts.heads.length;
  const first = Math.max(1, Math.min(subject.layer, depth - 1));
  const last = Math.min(first + 1, depth);
  const hasCome = (/** @type {number} */ layer) => !parts.layers || stage.part(parts.layers[layer - 1]);
  const [spokes, next] = [first, last].map((layer) => hasCome(layer) && spokesOf(subject, layer));
  const hasOutput = first < depth || block.has_dense_ends;
  const output = hasOutput && !isHidden ? outputOf(subject, first) : undefined;
  const cells = output && cellsOf(subject, first, output);
  /** @type {(from: number, to: number, layer: number) => unknown} */
  const folded = (from, to, layer) =>
    from <= to &&
    html`<${Fold} change="layer=${layer}" text=${from === to ? `Layer ${from}` : `Layers ${from} to ${to}`} />`;
  const dense = block.has_dense_ends && html`<${Fold} text="Dense layer" />`;
  return html`
    <div ...${frame({ ...block, isStale: block.isStale || !spokes || !next })}>
      <${Card} subject=${subject} withPrediction=${false} />
      <div class="network">
        <div class="way">
          <${Inputs} subject=${subject} />
          ${dense}${folded(1, first - 1, first - 1)}
          ${spokes && html`<${Layer} subject=${subject} spokes=${spokes} cells=${cells} showsEach />`}
          ${hasOutput && html`<${Output} subject=${subject} layer=${first} cells=${cells} />`}
          ${last > first && next && html`<${Layer} subject=${subject} spokes=${next} />`}
          ${folded(last + 1, depth, last)}${dense}
          ${nodes.classes.length > 0 && html`<${Classes} subject=${subject} />`}
        </div>
      </div>
      <${StarLegend} subject=${subject} layers=${[spokes, next].filter(Boolean)}>
        ${cells && html`<span class="signs"><i class="square plus" />above 0<i class="square minus" />below 0</span>`}
        <span class="faint hint unsaved">Click any part to open its arithmetic.</span>
      <//>
      <div class="aside"><${BlockView} block=${block.aside} /></div>
    </div>`;
}

/**
 * One box of the network, with the arrow that leads to it. Its heading opens the view that explains it.
 * @param {{name: string, title: string, note: string, change: string, children: unknown}} props
 */
function Step({ name, title, note, change, children }) {
  return html`
    <i class="onward">→</i>
    <section class=${name} data-go=${change}>
      <p class="heading" title=${note}><${Go} class="step" change=${change}>${title}<//><span class="caption">${note}</span></p>
      <div class="content">${children}</div>
    </section>`;
}

/** @param {{text: string, change?: string}} props */
function Fold({ text, change }) {
  return html`<i class="onward">→</i><${change ? "button" : "span"} class="fold" data-go=${change}>${text}<//>`;
}

/** @param {{subject: Subject}} props */
function Inputs({ subject }) {
  const { nodes, node, id, facts, words, trace } = subject;
  const change = changeOf({ page: "attention", view: "explore", node: id, at: "words", list: "" });
  const own = trace.pass ? (trace.pass.rows.get(node) ?? trace.network.row(node)) : givenOutputs(subject)?.input;
  if (nodes.hasWords || words.length) {
    const note = own ? `it has ${own.columns.length} of ${facts.features.toLocaleString("en-US")}` : "";
    return html`
      <${Step} name="inputs" title=${nodes.hasWords ? "Words" : "Input"} note=${note} change=${change}>
        <p class="chips">
          ${words.map((word) => html`<span class="chip" title=${word}>${word}</span>`)}
          ${!words.length && html`<span class="faint">It has no word with a name.</span>`}
        </p>
      <//>`;
  }
  // Features without names are drawn as cells, like those of a layer's output.
  const values = new Float32Array(Math.min(facts.features, CELLS_SHOWN));
  for (const n of range(own?.columns.length ?? 0)) values[own.columns[n]] = own.values[n];
  return html`
    <${Step} name="numbers" title="Input" note=${countOf(values.length, facts.features)} change=${change}>
      ${own && html`<span class="cells">${painted(values, values)}</span>`}
    <//>`;
}

/** @type {(shown: number, all: number) => string} */
const countOf = (shown, all) => `${shown < all ? `${shown} of ` : ""}${counted(all, "number")}`;

/**
 * Returns a cell for each of some values. The largest of `all` sets the scale.
 * @param {Float32Array} values
 * @param {Float32Array} all
 */
function painted(values, all) {
  const scale = Math.max(...all.map(Math.abs)) || 1;
  // A plain colour restyles far faster than the mix that `heat` makes, and these cells are many.
  const colour = (/** @type {number} */ value) =>
    `rgb(${value < 0 ? TEAL : VIOLET} / ${(Math.abs(value) / scale).toFixed(3)})`;
  return Array.from(values, (value) => html`<i style=${{ backgroundColor: colour(value) }} />`);
}

/**
 * Returns a function that draws one head's part of an output, on one scale for all heads.
 * An output that is not joined has a single part.
 * @param {Subject} subject
 * @param {number} layer
 * @param {{values: Float32Array, isJoined: boolean}} output
 */
function cellsOf(subject, layer, { values, isJoined }) {
  const parts = isJoined ? subject.facts.heads[layer - 1] : 1;
  const length = values.length / parts;
  const shown = Math.min(length, Math.ceil(CELLS_SHOWN / parts));
  const draw = (/** @type {number} */ head) => html`
    <${Go} class="cells" change=${toArithmetic(subject, { layer, head, list: true })} title="The sums of head ${head}">
      ${painted(values.subarray((head - 1) * length).subarray(0, shown), values)}
    <//>`;
  return { parts, draw, note: countOf(parts * shown, values.length) };
}

/** @typedef {ReturnType<typeof cellsOf>} Cells */

/** @param {{subject: Subject, spokes: Spokes, cells?: Cells, showsEach?: boolean}} props */
function Layer({ subject, spokes, cells, showsEach }) {
  const { layer, heads, edges } = spokes;
  const isSeveral = showsEach && heads.length > 1;
  const head = heads.length > 1 ? "mean" : 1;
  const reach = layer === 1 ? "weighs the neighbours" : `reaches ${layer} links away`;
  const several = isSeveral
    ? `each of ${heads.length} heads ${reach}`
    : `mean of ${heads.length} heads, ${layer} links away`;
  const note = !edges.length ? "no edge leads here" : heads.length > 1 ? several : reach;
  const rootShare = subject.isHidden ? 0 : (subject.trace.rootShares(layer, subject.node)?.[0] ?? 0);
  const beside = cells?.parts === heads.length ? cells.draw : undefined;
  return html`
    <${Step} name=${classes({ layer: true, several: isSeveral })} title="Layer ${layer}" note=${note}
      change=${toArithmetic(subject, { layer, head })}>
      ${
        isSeveral
          ? html`<${Stars} subject=${subject} spokes=${spokes} beside=${beside} />`
          : html`<${Star} subject=${subject} spokes=${spokes} head=${head} isWritten isAlone />`
      }
      ${rootShare > 0 && html`<p class="caption root">root path ${percent(rootShare, 0)}</p>`}
    <//>`;
}

/** @param {{subject: Subject, layer: number, cells?: Cells}} props */
function Output({ subject, layer, cells }) {
  const change = toArithmetic(subject, { layer, head: 1, list: true });
  const note = cells?.note ?? (subject.isHidden ? "?" : "not known");
  return html`
    <${Step} name="numbers output" title=${cells && cells.parts > 1 ? "Joined" : "Features"} note=${note} change=${change}>
      ${cells && range(cells.parts, 1).map(cells.draw)}
    <//>`;
}

/** @param {{subject: Subject}} props */
function Classes({ subject }) {
  const { nodes, node, trace, facts, isHidden, showsAll } = subject;
  const given = givenOutputs(subject)?.probabilities;
  /** @type {Guess[]} Python sends only the likeliest classes of the nodes that are not chosen. */
  const known = given ? range(given.length).map((label) => [label, given[label]]) : trace.likeliest(node);
  const ranked = isHidden ? known.toSorted((a, b) => a[0] - b[0]) : known.toSorted((a, b) => b[1] - a[1]);
  const shown = ranked.slice(0, showsAll ? undefined : CLASSES_SHOWN).sort((a, b) => a[0] - b[0]);
  const rest = nodes.classes.length - shown.length;
  const written = (/** @type {number} */ probability) => (isHidden ? "?" : percent(probability));
  /** @param {Guess} guess */
  const row = ([label, probability]) => {
    const isBest = !isHidden && label === ranked[0][0];
    return html`
      <div class=${classes({ class: true, best: isBest })} title=${nodes.classes[label]}>
        <span class="label"><${Dot} colour=${nodes.palette[label]} />${nodes.classes[label]}</span>
        ${isBest && html`<${Verdict} nodes=${nodes} node=${node} predicted=${label} />`}
        <span class="probability">${written(probability)}</span>
        <span class="track">
          <i class="bar" style=${{ width: isHidden ? 0 : `${100 * probability}%`, background: nodes.palette[label] }} />
        </span>
      </div>`;
  };
  const change = toArithmetic(subject, { layer: facts.heads.length, head: "mean", list: true });
  const note = known.length ? "a probability for each" : "not known under this K";
  return html`
    <${Step} name="classes" title="Class" note=${note} change=${change}>
      ${shown.map(row)}
      ${
        known.length > 0 &&
        rest > 0 &&
        html`
        <${Go} class="class faint" change="all=true">
          <span class="label">${rest} more</span>
          <span class="probability">${written(Math.max(0, 1 - sum(shown.map(([, each]) => each))))}</span>
        <//>`
      }
    <//>`;
}
