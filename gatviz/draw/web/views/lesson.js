// A lesson's card: the question, guesses to tap, and then the answer.

/** @import { LessonCard as Fields, Props } from "../stage/types.js" */

import { classes, frame, html, useStage } from "../stage/hooks.js";
import { BlockView } from "../stage/page.js";

/** @type {Map<string, number>} What the student guessed, counted from 1, by the step's title. */
const guessed = new Map();

/** @param {Props<Fields>} props */
export function LessonCard({ block }) {
  const stage = useStage();
  const { title, ask, say, remark, buttons, here, usual } = block;
  const hasMoved = stage.differences(here).some((name) => !(name in usual) || stage.value(name) !== usual[name]);
  return html`
    <div ...${frame(block, { answered: say })}>
      <div class="words">
        <p class="ask"><b>${title} </b><span dangerouslySetInnerHTML=${{ __html: ask }} /></p>
        ${block.guesses.length > 0 && html`<${Guesses} block=${block} />`}
        <p class="say" dangerouslySetInnerHTML=${{ __html: say }} />
        <p class="remark">${remark}</p>
        <p class="remark" hidden=${!hasMoved}>
          ${"You have moved the view since, so its numbers may differ. "}
          <button class="plain" onClick=${() => stage.go(here)}>Go back to the step</button>
        </p>
      </div>
      <${BlockView} block=${buttons} />
    </div>`;
}

/**
 * A tap on a guess shows the answer. Then the right guess and the student's own are marked.
 * @param {Props<Fields>} props
 */
function Guesses({ block: { title, guesses, right, onward } }) {
  const stage = useStage();
  const own = guessed.get(title);
  if (right !== null)
    return (
      own &&
      html`
      <p class=${classes({ guessed: true, right: own === right, wrong: own !== right })}>
        ${own === right ? `✓ You guessed right: ${guesses[own - 1]}` : `✕ You guessed: ${guesses[own - 1]}`}
      </p>`
    );
  /** @param {number} number */
  const guess = (number) => {
    guessed.set(title, number);
    stage.go(onward);
  };
  return html`
    <p class="actions guesses">${guesses.map((text, n) => html`<button class="act" onClick=${() => guess(n + 1)}>${text}</button>`)}</p>`;
}
