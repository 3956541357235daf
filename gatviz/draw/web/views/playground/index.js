// The Playground: one board, shown in several panels that all follow each edit.

/** @import { Props } from "../../stage/types.js" */
/** @import { Setup } from "./types.js" */

import { download } from "../../saving/snapshot.js";
import { frame, html, useOwnText, useStage } from "../../stage/hooks.js";
import { Challenge, Scenes, useProgress } from "./challenge.js";
import { Losses, Parameters, Switches } from "./controls.js";
import { boardIn, useEditor } from "./editor.js";
import { Graph } from "./graph.js";
import { applyLayers } from "./layer.js";
import { Matrix } from "./matrix.js";
import { Plane } from "./plane.js";
import { pygLines, whyNoLines } from "./pyg.js";
import { answerOf } from "./words.js";
import { Working } from "./working.js";

const ROWS = {
  pictures: { graph: Graph, plane: Plane, matrix: Matrix, losses: Losses },
  settings: { switches: Switches },
  sums: { parameters: Parameters, working: Working },
};

/** @param {Props<Setup>} props */
export function Playground({ block: setup }) {
  const stage = useStage();
  const editor = useEditor(setup);
  const progress = useProgress(setup, editor);
  const { board, problem } = editor;
  const layers = applyLayers(setup, board);
  const [isHidden, isInLesson] = [stage.value("hide") === "true", Boolean(stage.page?.lesson)];
  const panel = { setup, editor, board, layers, layer: layers[layers.length - 1], isHidden };
  useOwnText("answer", isHidden ? "Predict it first. The weights are hidden." : answerOf(board, layers));

  // A lesson's card has a question of its own, so the challenge makes way for it.
  const wanted = (!isInLesson && progress.goal?.panels) || [];
  /** @param {[string, unknown]} entry */
  const panelOf = ([name, view]) => html`
    <section data-panel=${name} style=${{ "--order": wanted.includes(name) ? wanted.indexOf(name) + 1 : 9 }}>
      <${view} ...${panel} />
    </section>`;

  return html`
    <div ...${frame(setup)}>
      ${problem && html`<p data-tone="error" role="alert">The link's board was ignored, so this is the scene's own. ${problem}</p>`}
      ${!isInLesson && html`<${Scenes} ...${panel} /><${Challenge} ...${panel} progress=${progress} />`}
      ${Object.entries(ROWS).map(([name, panels]) => html`<div class="band" data-band=${name}>${Object.entries(panels).map(panelOf)}</div>`)}
    </div>`;
}

/** The Save menu's entry for lines of PyG. */
export function PygButton() {
  const stage = useStage();
  const { saved } = boardIn(/** @type {Setup} */ (/** @type {unknown} */ (stage.page?.body)), stage);
  const reason = whyNoLines(saved);
  const save = () => download(new Blob([pygLines(saved)], { type: "text/x-python" }), "playground.py");
  return html`
    <div class="block Button">
      <button disabled=${Boolean(reason)} onClick=${save}>
        Lines of PyG that print these weights${reason && html`<small>${reason}</small>`}
      </button>
    </div>`;
}
