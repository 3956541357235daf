// Controls show the address and propose a change to it. None holds a value of its own.
// A control that the host can show no page for is hidden.

/** @import { Stage } from "../stage/stage.js" */
/** @import { Block, Props } from "../stage/types.js" */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { changeOf } from "../stage/address.js";
import { frame, html, useStage } from "../stage/hooks.js";
import { viewsOf } from "./layout.js";

const MAX_SEGMENTS = 9; // More options than this, or longer ones, make a menu.
const MAX_SEGMENT_CHARACTERS = 95;

/**
 * @typedef {{label: string, parameter: string, options: [string, string][], value: string, help: string}} Options
 * @typedef {{label: string, changes: string[], help: string, is_pressed: boolean | null, is_primary: boolean,
 *   action: string[]}} ButtonFields
 * @typedef {{label: string, on: string, off: string, help: string}} ToggleFields
 */

/**
 * Returns the option that the address names, or else the block's own.
 * @param {Stage} stage
 * @param {Options} block
 */
export function chosenOption(stage, { parameter, options, value }) {
  return options.find(([each]) => each === stage.value(parameter))?.[0] ?? value;
}

/** @param {Props<Options & {is_menu: boolean}>} props */
export function Choice({ block }) {
  const stage = useStage();
  const { label, parameter, options, help } = block;
  const chosen = chosenOption(stage, block);
  /** @param {string} value */
  const changeTo = (value) => changeOf({ [parameter]: value });
  const offered = options.filter(([value]) => value === chosen || stage.offered(changeTo(value)) !== null);
  const characters = options.map(([, text]) => text).join("").length;
  const menu = html`
    <select aria-label=${label} value=${chosen} onChange=${(/** @type {any} */ event) => stage.go(changeTo(event.target.value))}>
      ${offered.map(([value, text]) => html`<option value=${value}>${text}</option>`)}
    </select>`;
  const segments = html`
    <div class="segments" role="radiogroup" aria-label=${label}>
      ${offered.map(
        ([value, text]) => html`
        <button role="radio" value=${value} aria-checked=${value === chosen} onClick=${() => stage.go(changeTo(value))}>
          ${text}
        </button>`,
      )}
    </div>`;
  return html`
    <div ...${frame(block)} title=${help} hidden=${Boolean(stage.host.reachable) && offered.length < 2}>
      <span class="label">${label}</span>
      ${block.is_menu || options.length > MAX_SEGMENTS || characters > MAX_SEGMENT_CHARACTERS ? menu : segments}
    </div>`;
}

/**
 * Returns whether the host can do what a button or a toggle would ask of it.
 * @param {Stage} stage
 * @param {ButtonFields | ToggleFields} block
 */
function isOffered(stage, block) {
  if ("on" in block) return stage.offered(block.on) !== null;
  const { changes, action, is_pressed } = block;
  if (action.length) return action[0] === "picture" || stage.host.hasPython;
  return !changes.length || Boolean(is_pressed) || stage.offered(changes[0]) !== null;
}

/** @param {Props<ButtonFields & {isInMenu?: boolean}>} props */
export function Button({ block }) {
  const stage = useStage();
  const { label, help, changes, action, is_pressed, is_primary } = block;
  const isDisabled = !changes.length && !action.length;
  const press = () => {
    if (action.length) return stage.act(action);
    const now = changes.findIndex((change) => stage.holds(change));
    stage.go(changes[(now + 1) % changes.length]);
  };
  return html`
    <div ...${frame(block)} hidden=${!isOffered(stage, block)}>
      <button class=${is_primary ? "primary" : ""} title=${help} disabled=${isDisabled} aria-pressed=${is_pressed} onClick=${press}>
        ${label}${isDisabled && block.isInMenu && html`<small>${help}</small>`}
      </button>
    </div>`;
}

/** @param {Props<ToggleFields>} props */
export function Toggle({ block }) {
  const stage = useStage();
  const { label, help, on, off } = block;
  return html`
    <div ...${frame(block)} hidden=${!isOffered(stage, block)}>
      <button title=${help} aria-pressed=${stage.holds(on)} onClick=${() => stage.go(stage.holds(on) ? off : on)}>${label}</button>
    </div>`;
}

/** @param {Props<{label: string, buttons: (Block & (ButtonFields | ToggleFields))[]}>} props */
export function Menu({ block }) {
  const stage = useStage();
  const [isOpen, setOpen] = useState(false);
  const root = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const lifetime = new AbortController();
    const { signal } = lifetime;
    const isInside = (/** @type {any} */ target) => root.current?.contains(target);
    addEventListener("pointerdown", ({ target }) => isInside(target) || setOpen(false), { signal });
    addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false), { signal });
    return () => lifetime.abort();
  }, []);
  return html`
    <div ...${frame(block)} ref=${root} hidden=${!block.buttons.some((button) => isOffered(stage, button))}>
      <button class="opener" aria-expanded=${isOpen} onClick=${() => setOpen(!isOpen)}>${block.label}</button>
      <div class="popup" hidden=${!isOpen} onClick=${() => setOpen(false)}>
        ${viewsOf(block.buttons.map((button) => ({ ...button, isInMenu: true })))}
      </div>
    </div>`;
}

/** @param {Props<{label: string, links: {title: string, change: string, is_current: boolean, lacks: string}[]}>} props */
export function Links({ block }) {
  const stage = useStage();
  return html`
    <div ...${frame(block)} role="navigation" aria-label=${block.label}>
      ${block.links.map(
        ({ title, change, is_current, lacks }) => html`
        <a href=${stage.href(stage.offered(change) ?? "")} data-go=${change} title=${lacks}
          class=${lacks ? "lacking" : ""} aria-current=${is_current ? "page" : null}>${title}</a>`,
      )}
    </div>`;
}

/**
 * @param {Props<{label: string, progress: [number, string] | null, duration: string, failure: string,
 *   stop_help: string}>} props
 */
export function Offer({ block }) {
  const stage = useStage();
  const { label, progress, duration, failure, stop_help } = block;
  const [share, text] = progress ?? [0, duration];
  return html`
    <div ...${frame(block)} hidden=${!stage.host.hasPython}>
      ${failure && html`<p class="wrong">${failure}</p>`}
      <button class=${progress ? "" : "primary"} title=${progress ? stop_help : ""}
        onClick=${() => stage.act([progress ? "withdraw" : "order", label])}>${progress ? "Stop" : label}</button>
      <progress role="progressbar" value=${share} hidden=${!progress} />
      <span>${text}</span>
    </div>`;
}
