// The legend of some neighbourhoods' pictures: their classes, and the marks that they use.
/* global element, dot, fixed, SECOND_HOP */
/* exported writeKey */

function writeKey(legend, hoods, isHidden) {
  const arrows = hoods.flatMap(({ arrows: own, loop }) => (loop ? [loop, ...own] : own));
  const classes = new Map(
    [...hoods.map(({ target }) => target), ...arrows.map(({ source }) => source)].map(({ label, colour }) => [
      label,
      colour,
    ]),
  );
  legend.replaceChildren();
  for (const [label, colour] of classes) {
    const item = element("span", legend);
    dot(item, colour);
    item.append(label);
  }
  const uniforms = new Set(hoods.map(({ uniform }) => uniform).filter(Boolean));
  const marks = { edge: uniforms.size ? "attention weight α" : "weight" };
  if (uniforms.size === 1) marks.edge += ` (uniform: ${fixed([...uniforms][0])})`;
  const causes = hoods
    .filter((hood) => [hood.loop, ...hood.arrows].some((arrow) => arrow?.status === "dropped"))
    .map(({ heads_off }) => (heads_off === "all" ? "its head is switched off" : "dropped by top-K"));
  if (causes.length) marks.dashed = [...new Set(causes)].join(", or ");
  if (hoods.some(({ root }) => root !== null))
    marks.root = "root path (a root weight or a residual): its share of the output";
  for (const [className, text] of isHidden ? [] : Object.entries(marks)) {
    const item = element("span", legend);
    element("i", item, { className });
    item.append(text);
  }
  if (arrows.some(({ further }) => further.length))
    element("span", legend, { textContent: `Small discs: each one's ${SECOND_HOP} strongest sources, at most` });
}
