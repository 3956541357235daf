// How the visitor left each scene, and which ones they have solved. The tab keeps this over a reload.

const KEY = "gatviz_playground";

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
