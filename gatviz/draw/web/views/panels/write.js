// The panel "Write your own": a paper's title and abstract, and the words that the graph knows of them.
// Nothing in it changes its height while one types, so a button stays under the pointer.

/** @import { Subject } from "../../network/subject.js" */

import { counted } from "../../format.js";
import { Edits, NEW_ID } from "../../network/edits.js";
import { Vocabulary } from "../../network/vocabulary.js";
import { html } from "../../stage/hooks.js";
import { Go } from "../marks.js";
import { Citations, showing } from "./citations.js";
import { Verdicts } from "./verdicts.js";

const [MAX_TITLE, MAX_TEXT] = [80, 6000];
const TYPING_MS = 200;
const UNTITLED = "Your paper";

/**
 * @typedef {{title: string, text: string}} Draft What is in the two boxes.
 * @typedef {{title: string, words: string[]}} Paper What the address holds of it. The abstract never goes there.
 */

// These outlive the panel, so that neither another tab nor Back loses what was typed.
/** @type {Map<string, Draft>} The draft that gave each paper. */
const drafts = new Map();
/** @type {{draft: Draft, timer: ReturnType<typeof setTimeout>} | undefined} Typing that is not in the address yet. */
let typing;

/**
 * @param {Subject} subject
 * @param {Draft} draft
 * @returns {Paper}
 */
function paperOf({ trace }, { title, text }) {
  const { features } = trace.network;
  features.vocabulary ??= new Vocabulary(features.names);
  return { title: title.trim() || UNTITLED, words: features.vocabulary.wordsIn(`${title} ${text}`) };
}

/**
 * Returns the example that the paper on show was started from, if it is still unchanged.
 * @param {Subject} subject
 */
function exampleOn(subject) {
  const paper = JSON.stringify(subject.edits.paper);
  return subject.facts.examples?.find((example) => JSON.stringify(paperOf(subject, example)) === paper);
}

/**
 * Returns what the two boxes show. For a paper from a link, the words stand in for the abstract.
 * @param {Subject} subject
 * @returns {Draft}
 */
function draftOf(subject) {
  const { paper } = subject.edits;
  const known = typing?.draft ?? drafts.get(JSON.stringify(paper)) ?? exampleOn(subject);
  return known ?? { title: paper && paper.title !== UNTITLED ? paper.title : "", text: paper?.words.join(" ") ?? "" };
}

/**
 * Puts a draft's title and words into the address, once the typing pauses.
 * @param {Subject} subject
 * @param {Draft} draft
 */
function type(subject, draft) {
  const { stage } = subject;
  const commit = () => {
    const paper = paperOf(subject, draft);
    drafts.set(JSON.stringify(paper), draft);
    typing = undefined;
    stage.go(showing(Edits.in(stage.query).withPaper(paper.title, paper.words)));
  };
  clearTimeout(typing?.timer);
  typing = { draft, timer: setTimeout(commit, TYPING_MS) };
}

/** @param {{subject: Subject}} props */
export function Write({ subject }) {
  const { title, text } = draftOf(subject);
  /** @type {(box: keyof Draft) => (event: {currentTarget: HTMLInputElement}) => void} */
  const typeIn = (box) => (event) => type(subject, { ...draftOf(subject), [box]: event.currentTarget.value });
  return html`
    <${Starts} subject=${subject} />
    <div class="form unsaved">
      <input type="text" maxlength=${MAX_TITLE} placeholder="A title" aria-label="Title" value=${title} onInput=${typeIn("title")} />
      <textarea rows="2" maxlength=${MAX_TEXT} placeholder="Paste an abstract, or type some words" aria-label="Abstract"
        value=${text} onInput=${typeIn("text")} />
    </div>
    ${
      subject.edits.paper &&
      html`
      <${KnownWords} subject=${subject} />
      ${!subject.isHidden && html`<${Verdicts} subject=${subject} />`}
      <${Citations} subject=${subject} />`
    }`;
}

/**
 * Examples to start from, and Discard. No example is offered once the paper is the student's own,
 * because a slip of the finger would replace it.
 * @param {{subject: Subject}} props
 */
function Starts({ subject }) {
  const { edits, facts } = subject;
  const others = edits.without((/** @type {string[]} */ edit) => edit[0] === "paper" || edit.includes(NEW_ID, 1));
  const examples = (!edits.paper || exampleOn(subject)) && facts.examples?.length ? facts.examples : [];
  /** @param {Draft} example */
  const changeTo = (example) => showing(others.withPaper(example.title, paperOf(subject, example).words));
  return html`
    <p class="actions starts unsaved">
      ${
        examples.length > 0 &&
        html`
        <span class="actions examples">
          <span class="faint">Try</span>
          ${examples.map((example) => html`<${Go} change=${changeTo(example)}>${example.label}<//>`)}
        </span>`
      }
      ${edits.paper && html`<${Go} class="plain discard" change="${others.change}&node=&source=">Discard<//>`}
    </p>`;
}

/** @param {{subject: Subject}} props */
function KnownWords({ subject: { nodes, edits } }) {
  const written = edits.paper?.words ?? [];
  const words = edits.wordsOf(NEW_ID, written);
  const off = written.length - words.length;
  const knows = written.length ? counted(written.length, "word") : "none of these words";
  return html`
    <p class="chips known">
      <span class="faint">${`${nodes.title} knows ${knows}${off > 0 ? ` (${off} switched off)` : ""}${words.length ? ":" : "."}`}</span>
      ${words.map((word) => html`<span class="chip">${word}</span>`)}
    </p>`;
}
