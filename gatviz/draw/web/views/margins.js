// C-GAT's two losses at one node: its scores on one axis, and one pair of them in each loss's equation.

/** @import { Pairs, Point } from "../network/margins.js" */
/** @import { Subject } from "../network/subject.js" */
/** @import { Loss, MarginFacts } from "../stage/types.js" */
/** @import { NodeProps } from "./node-view.js" */

import { counted, fixed } from "../format.js";
import { pairsOf, pointsOf, untrainedPass } from "../network/margins.js";
import { TRAINING, VALIDATION } from "../network/nodes.js";
import { classes, frame, html, useLastKnown, useLater } from "../stage/hooks.js";
import { Card } from "./card.js";
import { Formula } from "./equations.js";
import { Go } from "./marks.js";
import { nodeView } from "./node-view.js";
import { ScoreAxis } from "./score-axis.js";

/** @type {Record<Loss, {title: string, wish: string, none: string}>} */
const LOSSES = {
  class: {
    title: "Class loss",
    wish: "A neighbour j of the same class should outscore a neighbour k of another class by the margin m.",
    none: "There is no pair here, since that needs neighbours of both kinds.",
  },
  graph: {
    title: "Graph loss",
    wish: "A neighbour j should outscore a random non-neighbour k by m, unless j is known to be of another class.",
    none: "There is no pair here, since that needs such a neighbour and a non-neighbour.",
  },
};
const NAMES = /** @type {Loss[]} */ (Object.keys(LOSSES));

export const Margins = nodeView(MarginsBody, describe);

/** @param {Subject} subject */
const showsUntrained = ({ stage }) => stage.value("untrained") === "true";

/** @param {Subject} subject */
function describe(subject) {
  const points = pointsOf(subject, showsUntrained(subject));
  const lack = whyNoPicture(subject, points);
  if (lack || !points) return lack || "Working out the scores…";
  const clauses = NAMES.map((loss) => {
    const pairs = pairsOf(subject, points, loss);
    return pairs
      ? `the ${loss} margin is met by ${pairs.met.toLocaleString("en-US")} of ${counted(pairs.total, "pair")}`
      : `the ${loss} margin has no pair here`;
  });
  return `${showsUntrained(subject) ? "Before" : "After"} training, ${clauses.join(", and ")}.`;
}

/**
 * Returns why there will be no picture for this address, or "".
 * @param {Subject} subject
 * @param {Point[] | undefined} points
 */
function whyNoPicture({ trace, stage, nodes }, points) {
  if (points?.some(({ score }) => !Number.isFinite(score))) return "This network's scores overflow before training.";
  if (points || trace.pass || stage.host.hasPython) return "";
  return `This page cannot run the network, so it holds these scores only for the ${nodes.noun} that it opens on.`;
}

/**
 * Runs a deep network's untrained pass in the background, and renders again when it is whole.
 * @param {Subject} subject
 */
function useUntrainedPass(subject) {
  const pass = untrainedPass(subject);
  useLater(pass && !pass.network.isLazy && !pass.isWhole && subject.trace.key, function* () {
    yield* pass.complete();
    pass.isWhole = true;
  });
}

/** @param {NodeProps} props */
function MarginsBody({ block, subject: wanted }) {
  useUntrainedPass(wanted);
  const isUntrained = showsUntrained(wanted);
  const [points, otherPoints] = [pointsOf(wanted, isUntrained), pointsOf(wanted, !isUntrained)];
  // The last picture stays on show while the next is worked out.
  const shown = useLastKnown(points && { subject: wanted, points, otherPoints, isUntrained });
  if (whyNoPicture(wanted, points))
    return html`<div ...${frame(block)}><p><${Go} change="untrained=&draw=&node=">Show what it has<//></p></div>`;
  const outermost = frame({ ...block, isStale: block.isStale || !points });
  if (!shown) return html`<div ...${outermost} />`;

  const { subject } = shown;
  const pairs = { class: pairsOf(subject, shown.points, "class"), graph: pairsOf(subject, shown.points, "graph") };
  const loss =
    NAMES.find((name) => name === subject.stage.value("loss")) ?? NAMES.find((name) => pairs[name]) ?? "class";
  return html`
    <div ...${outermost}>
      <${Card} subject=${subject} withPrediction=${false} />
      <${ScoreAxis} ...${shown} pairs=${pairs} loss=${loss} />
      <div class="formula">
        <div class="equations">
          <small class="faint aside">Below, i is this ${subject.nodes.noun}, and e<sub>ij</sub> is its attention score for j.</small>
          ${NAMES.map((name) => html`<${LossPanel} subject=${subject} loss=${name} pairs=${pairs[name]} isShown=${name === loss} />`)}
          <${Total} facts=${subject.facts.margins} />
        </div>
      </div>
    </div>`;
}

/**
 * One loss in words and as an equation, with the chosen pair's numbers in it.
 * @param {{subject: Subject, loss: Loss, pairs?: Pairs, isShown: boolean}} props
 */
function LossPanel({ subject, loss, pairs, isShown }) {
  const { isHidden, facts, trace, node, nodes } = subject;
  const { hinge, weights } = /** @type {MarginFacts} */ (facts.margins);
  const { title, wish, none } = LOSSES[loss];
  const texts = pairs && {
    worse: fixed(pairs.worse.score),
    margin: String(pairs.margin),
    better: fixed(pairs.better.score),
    term: fixed(pairs.term),
  };
  // The picture also uses validation labels, which the class loss never gets.
  const isSeen = trace.split[node] === TRAINING && pairs?.better.isTraining && pairs.worse.isTraining;
  const isKnown = [TRAINING, VALIDATION].includes(trace.split[node]);
  const heldOut = `There is no pair here, since this ${nodes.noun}'s class is held out or unknown.`;
  const unseen = `This pair is not in the loss, which knows only the classes of training ${nodes.noun}s.`;
  return html`
    <section class=${classes({ loss: true, [loss]: true, shown: isShown, missed: pairs?.term })} data-go=${pairs && `loss=${loss}`}>
      <p class="heading">
        <${pairs ? "button" : "span"} aria-pressed=${pairs && isShown}><b>${title}</b><//>
        ${pairs?.isWorst && html`<small class="faint">the worst pair</small>`}
        ${pairs && !pairs.isWorst && html`<${Go} class="plain unsaved" change="loss=${loss}&source=&against=">Show the worst pair<//>`}
      </p>
      <p class="wish">${wish}</p>
      <p class="hinge">${hinge.slice(0, texts && !isHidden ? undefined : 1).map((line) => html`<${Formula} mathml=${line} texts=${texts} />`)}</p>
      ${pairs && !isHidden && html`<small class="count">${pairs.met} of ${pairs.total} pairs meet the margin.</small>`}
      ${!pairs && html`<small class="faint">${isKnown || loss === "graph" ? none : heldOut}</small>`}
      ${pairs && loss === "class" && weights.class > 0 && !isSeen && html`<small class="faint aside">${unseen}</small>`}
    </section>`;
}

/**
 * What training minimised, and which margins the run is held to.
 * @param {{facts: MarginFacts}} props
 */
function Total({ facts: { sizes, usualSizes, weights, total } }) {
  const unused = NAMES.filter((loss) => !weights[loss]);
  const notes = [
    unused.length < 2 && "Each added loss is the mean over all pairs, heads and layers.",
    unused.length === 2 && "This run used neither loss. It is held to C-GAT's margins, so that the two compare.",
    unused.length === 1 && `This run did not use the ${unused[0]} loss, and is held to C-GAT's margin for it.`,
    NAMES.some((loss) => sizes[loss] !== usualSizes[loss]) &&
      `The margins are this run's own. GAT is held to ${usualSizes.class} and ${usualSizes.graph}.`,
  ];
  return html`
    <section class="total">
      <b>Training minimised</b>
      <${Formula} mathml=${total} />
      <small class="faint">${notes.filter(Boolean).join(" ")}</small>
    </section>`;
}
