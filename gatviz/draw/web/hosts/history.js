// Writing the address bar.

/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;

/**
 * WebKit refuses the 101st change of the address in ten seconds. The latest is then tried again.
 * @param {string} href
 * @param {boolean} isNewEntry
 */
export function writeHistory(href, isNewEntry) {
  clearTimeout(retry);
  try {
    history[isNewEntry ? "pushState" : "replaceState"]({}, "", href);
  } catch {
    retry = setTimeout(() => writeHistory(href, isNewEntry), 1000);
  }
}
