// The list of scenes, and the challenge of the one on show.

/** @import { Editor, PanelProps, Scene, Setup } from "./types.js" */

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { classes, html } from "../../stage/hooks.js";
import { readBoard } from "./board.js";
import { Action } from "./controls.js";
import { verdictOn } from "./goals.js";
import { noteVisit, visitTo } from "./visits.js";

/**
 * Returns the goal of the step on show, and whether the board meets it.
 * @param {Setup} setup
 * @param {Editor} editor
 */
export function useProgress(setup, { scene, start, saved, place }) {
  const goal = scene.goals.at(place);
  // A draft does not count, so that the card keeps its height during a drag.
  const isMet = useMemo(() => Boolean(goal && verdictOn(setup, goal, saved, start)[0]), [goal?.check, saved]);
  const isLast = place === scene.goals.length - 1;
  if (isMet && isLast && !visitTo(scene.name).isSolved) noteVisit(scene.name, { isSolved: true });
  return { goal, isMet, isLast };
}

/** @param {PanelProps} panel */
export function Scenes({ setup, editor }) {
  /** @type {(scene: Scene, n: number) => unknown} */
  function choiceOf({ name, title, goals }, n) {
    const [isOpen, solved] = [name === editor.scene.name, visitTo(name).isSolved];
    return html`
      <button aria-label=${solved ? `${title}, solved` : title} aria-pressed=${isOpen} onClick=${() => isOpen || editor.open(name)}>
        <b class=${classes({ solved })}>${solved ? "✓" : goals.length ? n + 1 : "+"}</b><span>${title}</span>
      </button>`;
  }
  return html`
    <div class="scenes unsaved">
      <div class="choices" role="group" aria-label="Scenes">${setup.scenes.map(choiceOf)}</div>
      <${Action} disabled=${!editor.canUndo} onClick=${editor.undo}>Undo<//>
      <${Action} onClick=${editor.reset}>Reset<//>
    </div>`;
}

/** @param {PanelProps & {progress: ReturnType<typeof useProgress>}} props */
export function Challenge({ setup, editor, board, progress }) {
  const { scene, start, place } = editor;
  const { goal, isMet, isLast } = progress;
  const [showsHint, setShowsHint] = useState(false);
  useLayoutEffect(() => setShowsHint(false), [goal?.check]);
  if (!goal) return html`<div class="challenge unsaved"><p>${scene.about}</p></div>`;

  const following = setup.scenes[setup.scenes.findIndex(({ name }) => name === scene.name) + 1];
  /** @param {any} event */
  function onward(event) {
    const page = event.target.closest(".Playground");
    if (isLast) editor.open(following.name);
    else editor.moveTo(place + 1);
    // A phone puts the next goal's panels first, and they may be above the window by now.
    if (page.getBoundingClientRect().top < 0) page.scrollIntoView();
  }
  function solve() {
    const solutions = scene.goals.slice(0, place + 1).map(({ solution }) => solution);
    editor.commit(readBoard(setup, [scene.board, ...solutions].join("/")));
  }
  const [label, act] = isMet
    ? [isLast ? "Next scene" : "Next", onward]
    : showsHint
      ? ["Show me", solve]
      : ["Hint", () => setShowsHint(true)];
  // Each press gives the button another meaning, so the second press of a double click must not count.
  const onClick = (/** @type {MouseEvent} */ event) => event.detail < 2 && act(event);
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
