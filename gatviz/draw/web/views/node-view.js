// What the views of one node share. They follow the address by themselves, with no round trip.

/** @import { FunctionComponent } from "preact" */
/** @import { Block, Facts, Parts, Props, Trace } from "../stage/types.js" */

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { accuracyText } from "../format.js";
import { Subject } from "../network/subject.js";
import { frame, html, useLastKnown, useLater, useOwnText, useStage } from "../stage/hooks.js";

/** @typedef {{block: Block & {aside: Block | null}, subject: Subject}} NodeProps */

const Accuracy = createContext(/** @type {number | undefined} */ (undefined));

/** Returns the validation accuracy of what is on show: undefined until it is known, and NaN if there is none. */
export function useAccuracy() {
  return useContext(Accuracy);
}

/**
 * Runs a trace over the whole graph in the background, and renders again when it is whole.
 * @param {Trace | undefined} trace
 */
export function useWhole(trace) {
  useLater(trace && !trace.isWhole && trace.key, () => /** @type {Trace} */ (trace).complete());
}

/**
 * Returns a view that works out the Subject, and hands it to `Body`. While the next Subject is being
 * worked out, the last one stays on show.
 * @param {FunctionComponent<NodeProps>} Body
 * @param {(subject: Subject) => string} [describe] gives the page's answer
 */
export function nodeView(Body, describe) {
  /** @param {Props<{parts: Parts, facts: Facts}>} props */
  return function NodeView({ block }) {
    const stage = useStage();
    const wanted = Subject.of(stage, block);
    const isHeld = wanted?.places.length && (!wanted.layerPart || stage.part(wanted.layerPart));
    const trace = isHeld ? wanted.trace : undefined;
    useWhole(trace?.isReady ? undefined : trace);
    const subject = useLastKnown(trace?.isReady ? wanted : undefined);
    if (subject) stage.prefetch([subject.layer, subject.layer - 2].map((n) => subject.parts.layers?.[n]));

    const accuracy = useValidationAccuracy(subject);
    const isMissing = wanted && !wanted.places.length && !stage.host.hasPython;
    const missing = `This page does not hold the edges of that ${wanted?.nodes.noun}.`;
    useOwnText("answer", isMissing ? missing : subject && describe?.(subject));
    useOwnText("caption", subject && captionOf(subject, accuracy));

    const shown = trace?.isReady ? block : { ...block, isStale: true };
    if (!subject) return html`<div ...${frame(shown)} />`;
    return html`<${Accuracy.Provider} value=${accuracy}><${Body} block=${shown} subject=${subject} /><//>`;
  };
}

/** @param {Subject | undefined} subject */
function useValidationAccuracy(subject) {
  const trace = subject?.trace.likeliest(subject.node).length ? subject.trace : undefined;
  const afterEdits = useLater(subject?.isEdited && trace?.key, () => /** @type {Trace} */ (trace).accuracy());
  if (!subject || !trace) return NaN;
  return subject.isEdited ? afterEdits : (subject.facts.accuracy ?? NaN);
}

/**
 * @param {Subject} subject
 * @param {number | undefined} accuracy
 */
function captionOf({ runner, trace, facts }, accuracy) {
  if (Number.isNaN(accuracy)) return runner.name(trace);
  const figure = accuracy === undefined ? "…" : accuracyText(accuracy, facts.valNodes);
  return `${runner.name(trace)} · validation accuracy ${figure}`;
}
