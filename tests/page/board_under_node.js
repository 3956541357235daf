// Calls a function on each of some boards, with the Playground's arithmetic and no browser.
// The input is one JSON object, and the output is a list of the results. See test_board.py.

import { readFileSync } from "node:fs";
import * as board from "../../gatviz/draw/web/views/playground/board.js";
import * as goals from "../../gatviz/draw/web/views/playground/goals.js";
import * as layer from "../../gatviz/draw/web/views/playground/layer.js";
import * as learning from "../../gatviz/draw/web/views/playground/learning.js";
import * as pyg from "../../gatviz/draw/web/views/playground/pyg.js";
import * as words from "../../gatviz/draw/web/views/playground/words.js";

const { setup, texts, read } = JSON.parse(readFileSync(0, "utf8"));
const names = { setup, ...board, ...goals, ...layer, ...learning, ...pyg, ...words };
const call = new Function(...Object.keys(names), `return ${read}`)(...Object.values(names));

function resultOf(text) {
  try {
    return call(board.readBoard(setup, text));
  } catch (error) {
    if (error instanceof SyntaxError) return error.message;
    throw error;
  }
}
console.log(JSON.stringify(texts.map(resultOf)));
