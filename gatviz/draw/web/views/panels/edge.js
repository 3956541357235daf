// The Edge panel: the words behind one edge's score.

/** @import { Subject } from "../../network/subject.js" */
/** @import { Edge } from "../../stage/types.js" */

import { fixed, listed, signed } from "../../format.js";
import { range } from "../../network/maths.js";
import { changeOf } from "../../stage/address.js";
import { classes, html } from "../../stage/hooks.js";
import { Go, Share } from "../marks.js";

const WORDS_SAID = 2;
const LEAST_SAID = 0.005; // A smaller share would be printed as 0.00.
const SHORTEST_SCALE = 0.25; // Bars end here at the least, so that small shares look small.

/** @param {{subject: Subject}} props */
export function EdgePanel({ subject }) {
  const { chosen, nodes, facts, neighbourhood, edits } = subject;
  if (!chosen) return html`<p class="faint">There is no edge to explain.</p>`;
  const { all, kept, attention } = neighbourhood;
  const { source, isKept, isCut, isLoop } = chosen;
  return html`
    <b class="title">${titleOf(subject, chosen)}</b>
    ${!isKept && !isCut && kept.length > 0 && html`<p>Its attention score is not among the K best.</p>`}
    ${
      all.length === 1 &&
      isKept &&
      attention.scores &&
      html`
      <p>It is the only edge, so the softmax gives it 1 whatever its score.</p>`
    }
    ${!isCut && html`<${Explanation} subject=${subject} edge=${chosen} />`}
    <p class="actions unsaved">
      ${facts.canEditLinks && !edits.isFull && html`<${Go} change=${subject.toggleLink(source)}>${isCut ? "Restore it" : "Cut it"}<//>`}
      ${!isLoop && html`<${Go} change=${changeOf({ node: nodes.ids[source], source: "" })}>Go to that ${nodes.noun}<//>`}
    </p>`;
}

/**
 * @param {Subject} subject
 * @param {Edge} edge
 */
function titleOf(subject, edge) {
  const name = subject.name(edge, 70);
  if (edge.isCut) return `The edge from ${name} is cut.`;
  if (edge.isKept) return `Why ${fixed(edge.weight)} for ${name}?`;
  if (subject.neighbourhood.isOff) return `The edge from ${name} weighs 0, since its head is switched off.`;
  return `Why is ${name} dropped?`;
}

/**
 * The split of an edge's score, or the reason why there is none.
 * @param {{subject: Subject, edge: Edge}} props
 */
function Explanation({ subject, edge }) {
  const { facts, layer, head, heads, nodes, stage, neighbourhood } = subject;
  /** @type {(text: string, offer?: unknown) => unknown} */
  const reason = (text, offer) => html`<p class="reason">${text} ${offer}</p>`;
  if (facts.whyNoSplit) return reason(facts.whyNoSplit);
  if (layer > 1)
    return reason(
      `Layer ${layer} scores mixtures of many ${nodes.noun}s' ${nodes.featureNoun}, so only in layer 1 can a score be split among them.`,
      html`<${Go} class="plain" change="layer=1">Show layer 1<//>`,
    );
  const clip = facts.network?.score_clip ?? Infinity;
  const scores = (head === "mean" ? range(heads) : [head - 1]).map(
    (n) => neighbourhood.attention.scores[edge.row * heads + n],
  );
  if (scores.some((score) => Math.abs(score) >= Math.fround(clip)))
    return reason(`This edge's score was clipped at ±${clip}, so its features no longer add up to it.`);
  const { vectors } = subject;
  if (!vectors && stage.host.hasPython) return html`<p class="faint" aria-busy="true">Working it out…</p>`;
  const split = vectors?.split(edge, head);
  if (!split) return reason(`This page does not hold the ${nodes.featureNoun} behind this edge.`);
  return html`<${Split} subject=${subject} ...${split} />`;
}

/** @param {{subject: Subject, words: [string, number][], rest: number, own: number, score: number}} props */
function Split({ subject, words, rest, own, score }) {
  const { nodes } = subject;
  /** @type {(verb: string, sign: number) => string} */
  const cause = (verb, sign) => {
    const telling = words.filter(([, share]) => sign * share >= LEAST_SAID).sort((a, b) => sign * (b[1] - a[1]));
    return telling.length ? `${verb} most by ${listed(telling.slice(0, WORDS_SAID).map(([word]) => `“${word}”`))}` : "";
  };
  const causes = [cause("raised", 1), cause("lowered", -1)].filter(Boolean);
  const largest = Math.max(SHORTEST_SCALE, ...words.map(([, share]) => Math.abs(share)));
  const targets = new Set(nodes.hasWords ? subject.words : []);
  const others = `its other ${nodes.featureNoun} (${signed(rest, 2)}) and the target's own (${signed(own, 2)})`;
  return html`
    <p class="reason">
      ${
        causes.length
          ? `Its attention score was ${causes.join(", and ")}.`
          : `None of its named ${nodes.featureNoun} moved the attention score much.`
      }
    </p>
    <div class="shares">
      ${words
        .toSorted((a, b) => b[1] - a[1])
        .map(
          ([word, share]) => html`
        <span class=${classes({ word: true, shared: targets.has(word) })} title=${word}>${word}</span>
        <${Share} share=${share} largest=${largest} text=${signed(share, 2)} />`,
        )}
    </div>
    <p class="faint sum">
      With ${others}, the score is ${fixed(score, 2)}.
      ${words.some(([word]) => targets.has(word)) && ` Both ${nodes.noun}s have the words in bold.`}
    </p>`;
}
