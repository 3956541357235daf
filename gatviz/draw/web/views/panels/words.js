// The Words panel: how much each of a node's words adds to its prediction, with a switch for each.

/** @import { Subject } from "../../network/subject.js" */

import { counted, fixed, signed } from "../../format.js";
import { Edits } from "../../network/edits.js";
import { html, useLater } from "../../stage/hooks.js";
import { Share, Switch } from "../marks.js";

const MAX_WORDS_WEIGHED = 60;
const LEAST_SAID = 0.0005; // A smaller fall would be printed as 0.0 points.

/**
 * Returns each word with how far the probability of the predicted class falls without it, largest first.
 * @param {Subject} subject
 * @param {string[]} words
 */
function* fallsOf({ runner, trace, edits, k, node, id }, words) {
  const [[label, probability]] = trace.likeliest(node);
  /** @type {[string, number][]} */
  const falls = [];
  for (const word of words.slice(0, MAX_WORDS_WEIGHED)) {
    const without = yield* runner.once(new Edits([...edits.list, ["off", id, word]]), k);
    falls.push([word, probability - Number(new Map(without.likeliest(node)).get(label))]);
  }
  return falls.sort((a, b) => b[1] - a[1]);
}

/** @param {{subject: Subject}} props */
export function Words({ subject }) {
  const { nodes, node, trace, edits, id } = subject;
  const { columns } = trace.pass.rows.get(node) ?? trace.network.row(node);
  /** @type {string[]} */
  const named = Array.from(columns, (column) => trace.network.features.names[column]).filter(Boolean);
  const on = [...new Set(named)];
  const off = edits
    .of("off")
    .flatMap((/** @type {string[]} */ [, owner, word]) => (owner === id && !on.includes(word) ? word : []));
  const falls = useLater(`${trace.key} ${node}`, () => fallsOf(subject, on));
  const weighed = new Map(falls);
  const largest = Math.max(0.05, ...[...weighed.values()].map(Math.abs));
  const name = nodes.classes[trace.likeliest(node)[0][0]];
  const [strongest, fall] = falls?.[0] ?? ["", 0];
  const finding =
    fall >= LEAST_SAID
      ? `It rests most on “${strongest}”: without that, ${name} loses ${fixed(100 * fall, 1)} points.`
      : "No one word matters by as much as a tenth of a point.";
  /** @param {string} word */
  const rowOf = (word) => {
    const [isOn, share] = [on.includes(word), weighed.get(word)];
    return html`
      <${Switch} class="word" label=${word} isOn=${isOn} change=${subject.changeTo(edits.plus(isOn ? "off" : "on", id, word))} />
      <${Share} share=${share ?? 0} largest=${largest} text=${!isOn ? "off" : share === undefined ? "" : signed(100 * share, 1)} />`;
  };
  const unnamed = columns.length - named.length;
  return html`
    <b class="title">Which words make it ${name}?</b>
    <p class="reason">${falls ? finding : "Removing each word in turn…"}</p>
    <div class="shares">${[...new Set([...off, ...weighed.keys(), ...on])].map(rowOf)}</div>
    <p class="faint sum">
      Each bar is the points of probability that a word adds. Click a word to switch it off.
      ${unnamed > 0 && ` This ${nodes.noun} also has ${counted(unnamed, "word")} with no name.`}
    </p>`;
}
