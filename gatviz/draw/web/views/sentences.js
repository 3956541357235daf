// @ts-nocheck
// What the explorer says, from the numbers that it draws.

import { counted, fixed, listed, percent, shortened } from "../format.js";
import { FALSE_LINK } from "../network/edits.js";

const EVEN_WITHIN = 0.2; // of a uniform weight, between the largest and the smallest
const LEVEL_FROM = 0.95; // of the largest weight; a smaller lead names no favourite

export function describeAttention(subject) {
  return [aboutWeights(subject), aboutRoot(subject.neighbourhood)].filter(Boolean).join(" ");
}

function aboutRoot({ root }) {
  return root === null ? "" : `Its root path bypasses attention, and gives ${percent(root, 0)} of the output.`;
}

function aboutWeights(subject) {
  const { neighbourhood, nodes } = subject;
  const { all, uniform } = neighbourhood;
  if (!all.length) return `No edge leads into this ${nodes.noun}, so it aggregates nothing in this layer.`;
  if (!neighbourhood.kept.length) return "This head is switched off, so it sends nothing.";
  const [best] = all;
  const next = all.find((edge) => !edge.isLoop);
  const [weight, edges] = [fixed(best.weight), counted(all.length, "edge")];
  if (!neighbourhood.attention.scores)
    return `These weights are fixed, not learnt: the largest, ${weight}, goes to ${subject.name(best)}.`;
  const level = all.filter((edge) => edge.weight >= LEVEL_FROM * best.weight);
  const [opening, against] = [`Of its ${edges} it attends most to`, `where uniform is ${fixed(uniform)}`];
  const range = `${fixed(level.at(-1).weight)} to ${weight}`;
  let text = `${opening} ${subject.name(best)}: an attention weight of ${weight}, ${against}.`;
  if (all.length === 1) text = `It attends only to ${subject.name(best)}, so there is no choice to make.`;
  else if (best.weight - all.at(-1).weight < EVEN_WITHIN * uniform)
    text = `It attends to its ${edges} almost uniformly: every attention weight is close to ${fixed(neighbourhood.total / all.length)}.`;
  else if (level.length > 1)
    text = `${opening} ${level.length}, about equally: attention weights of ${range}, ${against}.`;
  else if (best.isLoop && next.isKept)
    text = `${opening} itself (${weight}), then to ${subject.name(next)} (${fixed(next.weight)}).`;
  return [text, aboutFalseLinks(neighbourhood), aboutTheSum(subject)].filter(Boolean).join(" ");
}

export function describeKept(subject) {
  const { neighbourhood, nodes, node, k } = subject;
  const { all, kept } = neighbourhood;
  if (!all.length || !kept.length || !neighbourhood.attention.scores) return describeAttention(subject);
  const dropped = all.filter((edge) => !edge.isKept);
  const edges = counted(all.length, "edge");
  const said = [`It keeps ${kept.length} of its ${edges}.`];
  if (kept.length > k) said[0] = `Each head keeps ${k} of its ${edges}; between them they keep ${kept.length}.`;
  else if (!dropped.length) said[0] = `It has ${edges} and loses none.`;
  const foreign = dropped.filter(
    ({ source }) => nodes.labels[source] >= 0 && nodes.labels[source] !== nodes.labels[node],
  );
  if (dropped.length && nodes.labels[node] >= 0)
    said.push(`Of the ${dropped.length} dropped, ${foreign.length} came from another class.`);
  return [...said, aboutFalseLinks(neighbourhood), aboutTheSum(subject), aboutRoot(neighbourhood)]
    .filter(Boolean)
    .join(" ");
}

export function describeSeveral(subject) {
  const { places, nodes } = subject;
  const sources = places.map((node) => new Set(subject.neighbourhoodOf(node).kept.map(({ source }) => source)));
  const shared = [...sources[0]].filter((source) => sources.every((each) => each.has(source)));
  if (!shared.length) return `These ${places.length} have no source in common.`;
  const names = shared.slice(0, 2).map((n) => `“${shortened(nodes.label(n), 50)}”`);
  if (shared.length > 2) names.push(`${shared.length - 2} more`);
  return `${places.length === 2 ? "Both" : `All ${places.length}`} attend to ${listed(names)}.`;
}

function aboutFalseLinks({ all, uniform }) {
  const added = all.filter((edge) => edge.origin === FALSE_LINK);
  const share = added.reduce((sum, edge) => sum + edge.weight, 0);
  if (!added.length) return "";
  const [links, ifUniform] = [counted(added.length, "false link"), percent(added.length * uniform, 0)];
  return `In all, ${percent(share, 0)} goes to its ${links}; uniform weights would give ${ifUniform}.`;
}

function aboutTheSum({ neighbourhood }) {
  if (Math.abs(neighbourhood.total - 1) < 0.005) return "";
  const cause = neighbourhood.headsOff
    ? "a head that is off counts as 0"
    : "this model does not renormalise what top-K keeps";
  return `The weights sum to ${fixed(neighbourhood.total, 2)}, since ${cause}.`;
}
