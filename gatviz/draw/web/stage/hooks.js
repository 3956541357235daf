// What every view is built with: the `html` tag, and hooks that connect a view to the Stage.

/** @import { Stage } from "./stage.js" */
/** @import { Block } from "./types.js" */

import htm from "htm";
import { createContext, h } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";

/** Markup in a template string. Values are inserted as text, so a user's words can never become tags. */
export const html = /** @type {any} */ (htm).bind(h);

export const StageContext = createContext(/** @type {Stage | undefined} */ (undefined));

export function useStage() {
  return /** @type {Stage} */ (useContext(StageContext));
}

/**
 * Returns the names whose values are true, as one `class` attribute.
 * @param {Record<string, unknown>} conditions
 */
export function classes(conditions) {
  return Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
}

/**
 * Returns the attributes of a block's outermost element.
 * @param {Block} block
 * @param {Record<string, unknown>} [more] further classes, as `classes` takes them
 */
export function frame({ kind, isStale }, more) {
  return { class: classes({ block: true, [kind]: true, ...more }), "aria-busy": isStale || kind === "Pending" };
}

/**
 * Replaces the page's answer or its caption with a text that a view has worked out itself.
 * @param {"answer" | "caption"} name
 * @param {string | undefined} text
 */
export function useOwnText(name, text) {
  const stage = useStage();
  useLayoutEffect(() => {
    stage.replace[name](text);
    return () => stage.replace[name](undefined);
  }, [text]);
}

/**
 * Runs a generator in the background, and returns its result. Until then, returns undefined.
 * @template Result
 * @param {string | false | undefined} key A new key starts it again, and no key stops it.
 * @param {() => Generator<unknown, Result>} steps
 * @returns {Result | undefined}
 */
export function useLater(key, steps) {
  const stage = useStage();
  const done = useRef(/** @type {{key: string, result: Result} | undefined} */ (undefined));
  useLayoutEffect(() => {
    if (key && done.current?.key !== key)
      return stage.inBackground(steps(), (result) => (done.current = { key, result }));
  }, [key]);
  return done.current?.key === key ? done.current?.result : undefined;
}

/**
 * Returns the value, or while that is undefined the last one that was not. So nothing on the page
 * jumps while new figures are worked out.
 * @template Value
 * @param {Value | undefined} value
 */
export function useLastKnown(value) {
  const last = useRef(value);
  if (value !== undefined) last.current = value;
  return last.current;
}

/**
 * Hands an element over to a drawing, which fills it by hand. Give the element `ref=${root}`.
 * @template Drawing
 * @param {(root: HTMLElement, signal: AbortSignal) => Drawing} make The signal aborts when the view goes.
 * @returns {{root: {current: HTMLElement}, drawing: {current: Drawing}}} Both are set before any later effect.
 */
export function useDrawing(make) {
  const [root, drawing] = [useRef(/** @type {any} */ (null)), useRef(/** @type {any} */ (null))];
  useLayoutEffect(() => {
    const lifetime = new AbortController();
    drawing.current = make(root.current, lifetime.signal);
    return () => lifetime.abort();
  }, []);
  return { root, drawing };
}
