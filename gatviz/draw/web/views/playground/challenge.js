// The list of scenes, and the challenge of the one on show.

/** @import { Editor, PanelProps, Scene, Setup } from "./types.js" */

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { classes, html } from "../../stage/hooks.js";
import { readBoard } from "./board.js";
import { Action } from "./controls.js";
import { verdictOn } from "./goals.js";

/**
 * Returns how far the visitor has come. Unlike the board, that is their own, and not in the address.
 * @param {Setup} setup
 * @param {Editor} editor
 */
export function useProgress(setup, { scene, start, saved }) {
  const [places, setPlaces] = useState(/** @type {Record<string, number>} */ ({}));
  const [solved] = useState(new Set());
  const place = places[scene.name] ?? 0;
  const goal = scene.goals.at(place);
  // A draft does not count, so that the card keeps its height during a drag.
  const isMet = useMemo(() => Boolean(goal && verdictOn(setup, goal, saved, start)[0]), [goal?.check, saved]);
  const isLast = place === scene.goals.length - 1;
  if (isMet && isLast) solved.add(scene.name);
  /** @param {number} next */
  const moveTo = (next) => setPlaces({ ...places, [scene.name]: next });
  return { place, goal, isMet, isLast, solved, moveTo };
}

/** @typedef {PanelProps & {progress: ReturnType<typeof useProgress>}} Props */

/** @param {Props} props */
export function Scenes({ setup, editor, progress }) {
  /** @type {(scene: Scene, n: number) => unknown} */
  function choiceOf({ name, title, goals }, n) {
    const [isOpen, solved] = [name === editor.scene.name, progress.solved.has(name)];
    return html`
      <button aria-label=${solved ? `${title}, solved` : title} aria-pressed=${isOpen} onClick=${() => isOpen || editor.open(name)}>
        <b class=${classes({ solved })}>${solved ? "✓" : goals.length ? n + 1 : "+"}</b><span>${title}</span>
      </button>`;
  }
  function reset() {
    progress.moveTo(0);
    editor.reset();
  }
  return html`
    <div class="scenes unsaved">
      <div class="choices" role="group" aria-label="Scenes">${setup.scenes.map(choiceOf)}</div>
      <${Action} disabled=${!editor.canUndo} onClick=${editor.undo}>Undo<//>
      <${Action} onClick=${reset}>Reset<//>
    </div>`;
}

/** @param {Props} props */
export function Challenge({ setup, editor, board, progress }) {
  const { scene, start } = editor;
  const { goal, place, isMet, isLast } = progress;
  const [showsHint, setShowsHint] = useState(false);
  useLayoutEffect(() => setShowsHint(false), [goal?.check]);
  if (!goal) return html`<div class="challenge unsaved"><p>${scene.about}</p></div>`;

  const following = setup.scenes[setup.scenes.findIndex(({ name }) => name === scene.name) + 1];
  /** @param {any} event */
  function onward(event) {
    const page = event.target.closest(".Playground");
    if (isLast) editor.open(following.name);
    else progress.moveTo(place + 1);
    // A phone puts the next goal's panels first, and they may be above the window by now.
    if (page.getBoundingClientRect().top < 0) page.scrollIntoView();
  }
  function solve() {
    const solutions = scene.goals.slice(0, place + 1).map(({ solution }) => solution);
    editor.commit(readBoard(setup, [scene.board, ...solutions].join("/")));
  }
  const [label, onClick] = isMet
    ? [isLast ? "Next scene" : "Next", onward]
    : showsHint
      ? ["Show me", solve]
      : ["Hint", () => setShowsHint(true)];
  const task = showsHint ? html`${goal.task} <em>${goal.hint}</em>` : goal.task;
  return html`
    <div class=${classes({ challenge: true, unsaved: true, met: isMet })}>
      <p aria-live="polite">
        <b>${isMet ? "✓ Done." : `Step ${place + 1} of ${scene.goals.length}.`}</b>
        ${" "}${isMet ? goal.learnt : html`${place === 0 && html`<span class="about">${scene.about} </span>`}<span class="task">${task}</span>`}
      </p>
      <output aria-live="off">${verdictOn(setup, goal, board, start)[1]}</output>
      <${Action} class=${isMet ? "primary" : ""} onClick=${onClick}>${label}<//>
    </div>`;
}
