// A box that finds nodes by id, title or word, while one types.

/** @import { Stage } from "../stage/stage.js" */
/** @import { Nodes as GraphNodes, Props } from "../stage/types.js" */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { counted } from "../format.js";
import { range } from "../network/maths.js";
import { Nodes } from "../network/nodes.js";
import { searchNodes } from "../network/search.js";
import { changeOf } from "../stage/address.js";
import { frame, html, useStage } from "../stage/hooks.js";
import { Dot } from "./marks.js";

const OPTIONS_AT_ONCE = 40; // More are added as the list scrolls.
/** @type {Record<string, number>} */
const STEPS = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 };

/** The nodes that can be searched. A large graph's saved page holds the edges of only a few. */
class Scope {
  /**
   * @param {Stage} stage
   * @param {string} graph the part with the nodes
   */
  constructor(stage, graph) {
    const parts = stage.host.hasPython ? undefined : stage.page?.body?.parts;
    const isComplete = stage.part(parts?.edges)?.isComplete;
    /** The only nodes that can be shown, if some cannot. */
    this.held = isComplete?.includes(0) ? range(isComplete.length).filter((n) => isComplete[n]) : undefined;
    /** @type {GraphNodes} */
    this.nodes = Nodes.of(stage.part(this.held ? parts?.graph : graph));
    /** Of a large graph the page has only a sample, but Python can look through all of it. */
    this.needsPython = stage.host.hasPython && this.nodes.ids.length < this.nodes.total;
  }

  /**
   * @param {string} text
   * @returns {number[]} best first
   */
  search(text) {
    const [found, held] = [text ? searchNodes(this.nodes, text) : [], new Set(this.held)];
    return this.held ? found.filter((n) => held.has(n)) : found;
  }

  /**
   * Returns the line above the list.
   * @param {string} text
   * @param {number} fitting
   */
  tally(text, fitting) {
    const { noun, total } = this.nodes;
    if (this.held) {
      const holds = `This file holds the edges of only ${this.held.length.toLocaleString("en-US")} of ${counted(total, noun)}`;
      if (fitting) return `${holds}. Of those, these fit:`;
      return text ? `${holds}, and none of them fits. They are:` : `${holds}:`;
    }
    if (fitting) return counted(fitting, noun);
    return text.includes(",") || this.needsPython ? "Press Enter to look." : `No ${noun} fits.`;
  }
}

/**
 * Without `onChoose`, the nodes that are found go into the address.
 * @param {Props<{label: string, graph: string, action?: string, onChoose?: (id: string) => void}>} props
 */
export function Search({ block }) {
  const stage = useStage();
  const { label, graph, action, onChoose } = block;
  const closed = { typed: "", isOpen: false, moved: 0, listed: OPTIONS_AT_ONCE };
  const [state, setState] = useState(closed);
  const text = state.typed.trim();
  const scope = useMemo(() => new Scope(stage, graph), [graph, stage.page?.body?.parts?.edges]);
  const fitting = useMemo(() => scope.search(text), [scope, text]);
  const { nodes, held } = scope;
  const found = held && !fitting.length ? held : fitting;
  // Enter must not go to a node that was only listed, so then none is active until a key moves there.
  const first = found === fitting ? 0 : -1;
  const active = first + state.moved;
  const isListed = state.isOpen && Boolean(text || held);

  const list = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (!isListed) return;
    list.current?.scrollIntoView({ block: "nearest" });
    list.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [isListed, text, active]);

  /** @param {number[]} places */
  const choose = (places) => {
    const ids = places.map((n) => nodes.ids[n]);
    if (onChoose) onChoose(ids[0]);
    else stage.go(changeOf({ node: ids, source: "" }));
    setState(closed);
  };
  const enter = () => {
    const several = () =>
      text
        .split(",")
        .filter((part) => part.trim())
        .map((part) => scope.search(part)[0]);
    const places = found[active] === undefined ? several() : [found[active]];
    const isSure = !scope.needsPython || active > 0;
    if (isSure && places.length && places.every((n) => n !== undefined)) return choose(places);
    if (!stage.host.hasPython) return setState({ ...state, isOpen: true });
    stage.act([action || "find", state.typed]);
    setState(closed);
  };
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    if (event.key === "Escape") setState({ ...state, isOpen: false });
    if (event.key === "Enter" && (text || (isListed && found[active] !== undefined))) enter();
    if (!STEPS[event.key] || !found.length) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(active + STEPS[event.key], found.length - 1));
    setState({ ...state, isOpen: true, moved: next - first, listed: Math.max(state.listed, next + 1) });
  };
  /** @param {{currentTarget: HTMLInputElement}} event */
  const open = ({ currentTarget }) => setState({ ...closed, typed: currentTarget.value, isOpen: true });
  /** @param {{currentTarget: HTMLElement}} event */
  const onScroll = ({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
    if (scrollHeight - scrollTop < 2 * clientHeight) setState({ ...state, listed: state.listed + OPTIONS_AT_ONCE });
  };
  const by = nodes.vocabulary.length && nodes.hasWords ? "title, word or id" : "id or name";
  const isUseful = onChoose || stage.host.hasPython || stage.page?.in_browser.includes("node");
  // Pressing on the list must not take the focus from the box, or the list would close before the click.
  return html`
    <div ...${frame(block)} hidden=${!isUseful}>
      <input type="text" autocomplete="off" maxlength="400" aria-label=${label} placeholder="${label}: ${by}"
        value=${state.typed} onInput=${open} onFocus=${open} onKeyDown=${onKeyDown}
        onBlur=${() => setState((now) => ({ ...now, isOpen: false }))} />
      <div class="popup" role="listbox" ref=${list} hidden=${!isListed} onScroll=${onScroll}
        onPointerDown=${(/** @type {Event} */ event) => event.preventDefault()}>
        <small class="faint tally">${scope.tally(text, fitting.length)}</small>
        ${found.slice(0, isListed ? state.listed : 0).map(
          (n, place) => html`
          <div role="option" aria-selected=${place === active} onClick=${() => choose([n])}>
            <${Dot} colour=${nodes.colour(n)} title=${nodes.className(n)} />${nodes.label(n)}
          </div>`,
        )}
      </div>
    </div>`;
}
