// One node under several runs, side by side on one layout. Python describes each.

/** @import { Picture, Props } from "../stage/types.js" */
/** @import { Description } from "./neighbourhood.js" */

import { useRef } from "preact/hooks";
import { frame, html, useStage } from "../stage/hooks.js";
import { Legend, PictureView } from "./neighbourhood.js";

/**
 * The headings are HTML from a template.
 * @param {Props<{neighbourhoods: Description[], headings: string[]}>} props
 */
export function Comparison({ block }) {
  const stage = useStage();
  const { neighbourhoods, headings } = block;
  const look = { chosen: stage.value("source"), isHidden: stage.value("hide") === "true" };
  // The pictures number their nodes alike, so only the first lists the titles, below them all.
  const key = useRef(null);
  /** @type {(picture: Picture, n: number) => void} */
  const draw = (picture, n) => picture.show(neighbourhoods[n], { ...look, key: n === 0 && key.current });
  return html`
    <div ...${frame(block)}>
      <div class="compared">
        ${neighbourhoods.map(
          (description, n) => html`
          <section>
            <div class="heading" dangerouslySetInnerHTML=${{ __html: headings[n] }} />
            <${PictureView} version=${JSON.stringify([description, look])}
              draw=${(/** @type {Picture} */ picture) => draw(picture, n)} />
          </section>`,
        )}
      </div>
      <div class="key" ref=${key} />
      <${Legend} descriptions=${neighbourhoods} isHidden=${look.isHidden} note="Means over the heads" />
    </div>`;
}
