// How the visitor left each scene, and which ones they have solved. The tab keeps this over a reload.

import { useLayoutEffect, useRef } from "preact/hooks";
import { useStage } from "../../stage/hooks.js";

const KEY = "gatviz_playground";
const LATEST = "latest"; // The last visit of all is kept under this name too.

/** @typedef {{change?: string, isSolved?: boolean}} Visit `change` brings the scene back as it was left. */

/** @type {Record<string, Visit> | undefined} by the scene's name */
let visits;

/** @param {string} scene */
export function visitTo(scene) {
  try {
    visits ??= JSON.parse(sessionStorage[KEY] ?? "{}");
  } catch {
    // An embedded page may be denied storage. Then the visits last until a reload.
  }
  return visits?.[scene] ?? {};
}

/**
 * @param {string} scene
 * @param {Visit} news
 */
export function noteVisit(scene, news) {
  const visit = { ...visitTo(scene), ...news };
  visits = { ...visits, [scene]: visit };
  try {
    sessionStorage[KEY] = JSON.stringify(visits);
  } catch {
    // As above.
  }
}

/**
 * Notes each board that is shown. If the page opens on an address that names no board, as it does
 * after the story or a lesson, it goes on from the last one.
 * @param {string} scene
 * @param {string} change leads to what is on show. It is empty if that is not worth keeping.
 */
export function useVisits(scene, change) {
  const stage = useStage();
  const isOpening = useRef(true);
  useLayoutEffect(() => {
    if (stage.page?.lesson || !change) return;
    const isBare = !stage.value("scene") && !stage.value("board");
    const latest = isOpening.current && isBare && visitTo(LATEST).change;
    isOpening.current = false;
    // The Stage cannot render again until this render has ended.
    if (latest) queueMicrotask(() => stage.go(latest, { isMinor: true }));
    else for (const name of [scene, LATEST]) noteVisit(name, { change });
  }, [change]);
}
