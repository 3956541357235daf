// The players draw on canvases many times a second, so they build their elements by hand.

/** @import { Stage } from "../../stage/stage.js" */
/** @import { Block, Props } from "../../stage/types.js" */

import { useLayoutEffect } from "preact/hooks";
import { element, onResize } from "../../dom.js";
import { frame, html, useDrawing, useStage } from "../../stage/hooks.js";

export class Player {
  /** @type {(block: any) => unknown} The player is built anew whenever this changes. */
  static key = () => null;

  /**
   * @param {HTMLElement} root
   * @param {Stage} stage
   * @param {AbortSignal} signal aborts when the player goes
   * @param {Block} block
   */
  constructor(root, stage, signal, block) {
    this.root = root;
    this.stage = stage;
    this.signal = signal;
    this.block = block;
    this.start();
    onResize(root, signal, () => this.draw());
    signal.addEventListener("abort", () => stage.replace.answer(undefined));
  }

  /** Builds its elements, once. */
  start() {}

  /** Brings it up to date with its block and the address. */
  follow() {}

  /** Draws it again at a new size. */
  draw() {}
}

/**
 * Returns the view that shows a block with a player of this kind.
 * @param {typeof Player} Kind
 */
export function viewOf(Kind) {
  /** @param {Props} props */
  function Mounted({ block }) {
    const stage = useStage();
    const { root, drawing } = useDrawing((element, signal) => new Kind(element, stage, signal, block));
    useLayoutEffect(() => {
      drawing.current.block = block;
      drawing.current.follow();
    });
    return html`<div ref=${root} ...${frame(block)} />`;
  }
  return (/** @type {Props} */ { block }) => html`<${Mounted} key=${JSON.stringify(Kind.key(block))} block=${block} />`;
}

/**
 * Fills a legend with the classes and their colours.
 * @param {HTMLElement} legend
 * @param {{classes: string[], palette: string[]}} graph
 */
export function writeClasses(legend, { classes, palette }) {
  classes.forEach((name, label) => {
    const item = element("span", legend);
    element("i", item, { className: "dot" }).style.background = palette[label];
    item.append(name);
  });
}
