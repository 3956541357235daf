// One node through the network: its features, the neighbours that it attends to, and its class.

/** @import { Picture } from "../stage/types.js" */
/** @import { NodeProps } from "./node-view.js" */

import { counted, percent, shortened } from "../format.js";
import { changeOf } from "../stage/address.js";
import { frame, html } from "../stage/hooks.js";
import { BlockView } from "../stage/page.js";
import { Card } from "./card.js";
import { Go, Verdict } from "./marks.js";
import { descriptionOf, Legend, lookOf, PictureView } from "./neighbourhood.js";
import { nodeView } from "./node-view.js";

const [WORDS_SHOWN, CLASSES_SHOWN] = [14, 3];

export const Flow = nodeView(FlowBody);

/** @param {NodeProps} props */
function FlowBody({ block, subject }) {
  const { nodes, node, id, facts, words, trace, isHidden } = subject;
  /** @type {(text: string, parameters: object) => unknown} A numbered heading opens the view that explains it. */
  const step = (text, parameters) =>
    html`<${Go} class="step" change=${changeOf({ page: "attention", node: id, at: "", ...parameters })}>${text}<//>`;
  const description = descriptionOf(subject);
  const look = { ...lookOf(subject), chosen: null, cut: null, opens: "page=attention&view=explore&at=" };
  const likeliest = trace.likeliest(node).slice(0, CLASSES_SHOWN);
  const lastView = { view: facts.wasTrainedHere ? "arithmetic" : "explore", layer: facts.heads.length };
  return html`
    <div ...${frame(block)}>
      <${Card} subject=${subject} withPrediction=${false} />
      <section class="features">
        ${step(`1  It starts from its own ${nodes.featureNoun}`, { view: "explore", at: "words" })}
        <p class="chips">
          ${words.slice(0, WORDS_SHOWN).map((word) => html`<span class="chip">${shortened(word, 24)}</span>`)}
          ${words.length > WORDS_SHOWN && html`<span class="faint">and more</span>`}
          ${
            !words.length &&
            html`
            <span class="faint">
              ${nodes.hasWords ? "It has no word with a name." : `${counted(facts.features, "feature")}, which have no names`}
            </span>`
          }
        </p>
      </section>
      <section class="layers">
        <p class="heading">
          ${step("2  Message passing: it attends to its neighbours. See why", { view: "explore" })}
          <span class="caption">${subject.caption}</span>
        </p>
        <${PictureView} version=${subject.key} draw=${(/** @type {Picture} */ picture) => picture.show(description, look)} />
        <${Legend} descriptions=${[description]} isHidden=${isHidden} />
      </section>
      <section class="classes" hidden=${!likeliest.length}>
        ${step(`3  ${facts.model} predicts its class`, lastView)}
        <div class="likeliest">
          ${likeliest.map(
            ([label, probability], n) => html`
            <span>${nodes.classes[label]}${n === 0 && html`<${Verdict} nodes=${nodes} node=${node} predicted=${label} />`}</span>
            <b class="probability">${percent(probability)}</b>
            <span class="track"><i class="bar" style=${{ width: `${100 * probability}%`, background: nodes.palette[label] }} /></span>`,
          )}
        </div>
      </section>
      <div class="aside"><${BlockView} block=${block.aside} /></div>
    </div>`;
}
