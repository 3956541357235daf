// The explorer's tabs, and the panel that is open. `at` in the address names it.

/** @import { FunctionComponent } from "preact" */
/** @import { Subject } from "../../network/subject.js" */

import { NEW_ID } from "../../network/edits.js";
import { changeOf } from "../../stage/address.js";
import { html } from "../../stage/hooks.js";
import { Equations } from "../equations.js";
import { Go } from "../marks.js";
import { EdgePanel } from "./edge.js";
import { Effect } from "./effect.js";
import { WhatIf } from "./what-if.js";
import { Words } from "./words.js";
import { Write } from "./write.js";

/**
 * Returns the panels that can show this subject, in the order of their tabs.
 * @param {Subject} subject
 * @returns {{name: string, title: string, View: FunctionComponent<{subject: Subject}>, opening?: object}[]}
 */
function panelsFor({ facts, trace, head, edits }) {
  if (facts.leadsWithK) {
    const isKnown = facts.effect || trace.edges.isComplete.every(Boolean);
    return isKnown ? [{ name: "effect", title: "The whole graph", View: Effect }] : [];
  }
  const [oneHead, ownPaper] = [head === "mean" ? { head: 1 } : {}, edits.paper ? { node: NEW_ID, source: "" } : {}];
  return [
    { name: "why", title: "Edge", View: EdgePanel },
    facts.equations && { name: "equation", title: "Equation", View: EquationPanel, opening: oneHead },
    trace.pass && facts.hasWords && { name: "words", title: "Words", View: Words },
    facts.canEditLinks && { name: "what-if", title: "What if", View: WhatIf },
    trace.pass && facts.canWrite && { name: "write", title: "Write your own", View: Write, opening: ownPaper },
  ].filter(Boolean);
}

/** @param {{subject: Subject}} props */
export function Panels({ subject }) {
  const panels = panelsFor(subject);
  const open = panels.find(({ name }) => name === subject.stage.value("at")) ?? panels[0];
  if (!open || (subject.isHidden && open.name !== "write")) return null;
  return html`
    <div class="tabs unsaved" hidden=${panels.length < 2}>
      ${panels.map(
        ({ name, title, opening }) => html`
        <${Go} class="" change=${changeOf({ at: name, ...opening })} aria-pressed=${name === open.name}>${title}<//>`,
      )}
    </div>
    <div class="panel ${open.name}" key=${open.name}><${open.View} subject=${subject} /></div>`;
}

/** @param {{subject: Subject}} props */
function EquationPanel({ subject }) {
  return html`
    ${subject.head === "mean" && html`<p>Each head has its own numbers. <${Go} class="plain" change="head=1">Show head 1<//></p>`}
    <${Equations} subject=${subject} />`;
}
