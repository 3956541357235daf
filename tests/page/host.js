// A host with no server. The test composes each page, and hands over all of its parts.
/* global Stage, element */

window.stage = new Stage(element("div", document.body), {
  hasPython: true,
  prefetches: false,
  href: (query) => `#${query}`,
  write() {},
  send() {},
  fetch() {},
  loadPlotly: () => new Promise(() => {}),
});
