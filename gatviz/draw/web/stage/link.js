// A link within the page. A click changes the address in place, and its `href` lets it open in another tab.

/** @import { ComponentChildren } from "preact" */

import { html, useStage } from "./hooks.js";

/** @param {{change: string, children: ComponentChildren}} props */
export function Link({ change, children }) {
  return html`<a href=${useStage().href(change)} data-go=${change}>${children}</a>`;
}
