// Answers questions about the page's arithmetic under Node, with no browser. See bench.py.
// Each line of input is a JSON object, and each line of output is the answer to one.

import { createInterface } from "node:readline";
import * as format from "../../gatviz/draw/web/format.js";
import { Subject } from "../../gatviz/draw/web/network/subject.js";
import { Address } from "../../gatviz/draw/web/stage/address.js";
import { unpack } from "../../gatviz/draw/web/stage/parts.js";

const parts = new Map();
const stage = Object.assign(new Address(), { part: (name) => parts.get(name) });
let body;

for await (const line of createInterface(globalThis.process.stdin)) {
  const { texts = {}, page, change = "", read = "() => null" } = JSON.parse(line);
  for (const [name, text] of Object.entries(texts)) if (!parts.has(name)) parts.set(name, unpack(text));
  if (page) [body, stage.query] = [JSON.parse(page).body, new URLSearchParams(JSON.parse(page).query)];
  stage.query = stage.after(change);
  const subject = body && Subject.of(stage, body);
  if (subject && !subject.trace.isReady) Array.from(subject.trace.complete());
  console.log(JSON.stringify(new Function("format", `return ${read}`)(format)(subject)));
}
