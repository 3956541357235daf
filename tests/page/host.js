// A host with no server. The test composes each page, and hands over all of its parts.
/* global page */

const host = {
  hasPython: true,
  prefetches: false,
  href: (query) => `#${query}`,
  write() {},
  send() {},
  fetch() {},
  loadPlotly: () => new Promise(() => {}),
};
window.stage = new page.Stage(document.body.appendChild(document.createElement("div")), host, page.VIEWS);
