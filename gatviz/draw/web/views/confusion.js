// The confusion matrix, beside the test nodes of the cell that the address names.

/** @import { Block, Nodes as Graph, Props } from "../stage/types.js" */

import { useLayoutEffect, useRef } from "preact/hooks";
import { counted } from "../format.js";
import { Nodes } from "../network/nodes.js";
import { changeOf } from "../stage/address.js";
import { frame, html, useStage } from "../stage/hooks.js";
import { BlockView } from "../stage/page.js";
import { Go } from "./marks.js";

/** @param {Props<{matrix: Block, graph: string, members: string}>} props */
export function Confusion({ block }) {
  const stage = useStage();
  const cell = stage.value("hide") === "true" ? undefined : stage.value("cell");
  const root = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    for (const button of root.current?.querySelectorAll("[data-cell]") ?? [])
      button.setAttribute("aria-pressed", String(button.getAttribute("data-cell") === cell));
  });
  /** @type {Graph} */
  const nodes = Nodes.of(stage.part(block.graph));
  /** @type {{cell: string, count: number, ids: string[]} | undefined} */
  const members = stage.part(block.members).cells.find((/** @type {{cell: string}} */ each) => each.cell === cell);
  return html`
    <div ...${frame(block)} ref=${root}>
      <${BlockView} block=${block.matrix} />
      <div class="members">
        ${
          members
            ? html`<${Members} nodes=${nodes} ...${members} />`
            : html`<p class="faint unsaved">Click a number to list its ${nodes.noun}s.</p>`
        }
      </div>
    </div>`;
}

/** @param {{nodes: Graph, cell: string, count: number, ids: string[]}} props */
function Members({ nodes, cell, count, ids }) {
  const [truth, guess] = cell.split("-").map((number) => nodes.classes[Number(number) - 1]);
  // The page holds only a sample of a very large graph's names.
  const nameOf = (/** @type {string} */ id) => (nodes.places.has(id) ? nodes.label(nodes.places.get(id)) : id);
  return html`
    <b>${`${counted(count, `test ${nodes.noun}`)} of ${truth}, predicted as ${guess}`}</b>
    ${ids.length < count && html`<p class="caption">These are the first ${ids.length}.</p>`}
    <div class="list">
      ${ids.map((id) => html`<${Go} class="" change=${changeOf({ node: id, source: "", at: "" })}>${nameOf(id)}<//>`)}
    </div>`;
}
