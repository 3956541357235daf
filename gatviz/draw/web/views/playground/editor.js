// The board on show, and the ways to change it. The address holds the board. While a drag or an
// animation lasts, a draft stands in for it, and only the last draft goes into the address.

/** @import { Address } from "../../stage/address.js" */
/** @import { Board, Setup } from "./types.js" */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { shortened } from "../../format.js";
import { changeOf } from "../../stage/address.js";
import { useStage } from "../../stage/hooks.js";
import { clamp, readBoard, spellChanges } from "./board.js";
import { useVisits, visitTo } from "./visits.js";

/** @param {string} scene Returns the change that opens this scene at its start. */
const startOf = (scene) => changeOf({ scene, board: "", goal: "" });

/**
 * Returns the scene that an address names, that scene's own board, and the address's board. If the
 * address is malformed, `problem` says why.
 * @param {Setup} setup
 * @param {Address} address
 */
export function boardIn(setup, address) {
  const name = address.value("scene");
  const named = setup.scenes.find((each) => each.name === name);
  const scene = named ?? setup.scenes[0];
  const start = readBoard(setup, scene.board);
  try {
    if (name && !named) throw new SyntaxError(`There is no scene '${shortened(name, 20)}'.`);
    return { scene, start, saved: readBoard(setup, `${scene.board}/${address.value("board") ?? ""}`), problem: "" };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { scene, start, saved: start, problem: error.message };
  }
}

/** @param {Setup} setup */
export function useEditor(setup) {
  const stage = useStage();
  // A challenge's step builds on the board of the step before, so the two are always kept together.
  const here = changeOf(Object.fromEntries(["scene", "board", "goal"].map((name) => [name, stage.value(name) ?? ""])));
  const { scene, start, saved, problem } = useMemo(() => boardIn(setup, stage), [here]);
  const [draft, setDraft] = useState(/** @type {Board | undefined} */ (undefined));
  const [playing, setPlaying] = useState("");
  const timer = useRef(0);
  const history = useRef(/** @type {string[]} */ ([])).current;
  const board = draft ?? saved;
  useVisits(scene.name, problem ? "" : here);

  function dropDraft() {
    clearInterval(timer.current);
    setPlaying("");
    setDraft(undefined);
  }
  // An animation must not outlive its board, as it would after Back or a lesson's next step.
  useLayoutEffect(() => dropDraft, [here]);

  /** @param {string} change */
  function go(change, isUndoable = true) {
    dropDraft();
    if (isUndoable && !stage.holds(change)) history.push(here);
    stage.go(change);
  }

  /** @param {Board} next */
  const changeTo = (next) => changeOf({ scene: scene.name, board: spellChanges(next, start) });

  const undo = () => (draft ? dropDraft() : go(history.pop() ?? here, false));
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function undoByKey(event) {
      if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.key !== "z") return;
      event.preventDefault();
      undo();
    }
    addEventListener("keydown", undoByKey);
    return () => removeEventListener("keydown", undoByKey);
  });

  return {
    scene,
    start,
    saved,
    problem,
    board,
    /** The name of the animation that is running, if one is. */
    playing,
    canUndo: history.length > 0 || Boolean(playing),
    undo,
    /** The challenge's step, counted from 0. */
    place: clamp(parseInt(stage.value("goal") ?? "") || 1, 1, scene.goals.length || 1) - 1,
    /** @param {number} place */
    moveTo: (place) => go(`${changeTo(board)}&goal=${place + 1}`, false),
    /** @param {string} name A scene opens as it was left. */
    open: (name) => go(visitTo(name).change ?? startOf(name)),
    reset: () => go(startOf(scene.name)),
    /** @param {Board} next */
    commit: (next) => go(changeTo(next)),
    /** @param {Board} next differs only in its chosen edge, which Undo passes over */
    choose: (next) => go(changeTo(next), Boolean(playing)),
    /** @param {Board | undefined} next */
    preview(next) {
      dropDraft();
      setDraft(next);
    },
    /**
     * Shows boards one after another, and commits the last.
     * @param {string} name
     * @param {Iterator<Board>} frames
     * @param {number} milliseconds for each frame
     */
    play(name, frames, milliseconds) {
      let last = board;
      clearInterval(timer.current);
      setPlaying(name);
      timer.current = setInterval(() => {
        const { done, value } = frames.next();
        if (done) go(changeTo(last));
        else setDraft((last = value));
      }, milliseconds);
    },
  };
}
