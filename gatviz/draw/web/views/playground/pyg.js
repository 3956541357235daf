// A few lines of plain PyG that print the board's weights.

/** @import { Board } from "./types.js" */

import { namesOf } from "./board.js";
import { hasScores } from "./layer.js";

const WITH_WEIGHTS = "h, (edges, alpha) = conv(h, edge_index, return_attention_weights=True)";

/**
 * PyG's layer for each scoring that it has. `copies` names the board's value for each of its parameters.
 * @type {Record<string, {name: string, options: string, copies: Record<string, string>, call?: string}>}
 */
const LAYERS = {
  gat: {
    name: "GATConv",
    options: "add_self_loops=False",
    copies: { "lin.weight": "w", att_src: "a_source", att_dst: "a_target" },
  },
  gatv2: {
    name: "GATv2Conv",
    options: "add_self_loops=False",
    copies: { "lin_l.weight": "w", "lin_r.weight": "w_target", att: "a" },
  },
  dot: {
    name: "TransformerConv",
    options: "root_weight=False",
    copies: { "lin_query.weight": "w_target", "lin_key.weight": "w", "lin_value.weight": "w" },
  },
  uniform: {
    name: "GATConv",
    options: "add_self_loops=False",
    copies: { "lin.weight": "w", att_src: "zero", att_dst: "zero" },
  },
  gcn: {
    name: "GCNConv",
    options: "add_self_loops=False",
    copies: { "lin.weight": "w" },
    call: "h, (edges, alpha) = conv(h, edge_index), gcn_norm(edge_index, add_self_loops=False)",
  },
};

/**
 * Returns why PyG cannot print this board's weights, or "" if it can.
 * @param {Board} board
 */
export function whyNoLines(board) {
  if (!LAYERS[board.scoring]) return "PyG has no layer that returns the weights of this score.";
  if (hasScores(board) && board.k !== "all") return "PyG's layers have no top-K.";
  return hasScores(board) && board.softmax === "off" ? "PyG's layers always take the softmax." : "";
}

/** @param {Board} board */
export function pygLines(board) {
  const { name, options, copies, call } = LAYERS[board.scoring];
  const names = namesOf(board);
  /** @param {unknown} value */
  const list = (value) => JSON.stringify(value).replaceAll(",", ", ");
  const pairs =
    board.attend === "all"
      ? "[i + j for i in names for j in names]"
      : "links + [link[::-1] for link in links] + [i + i for i in names]";
  return [
    "import torch",
    `from torch_geometric.nn import ${name}`,
    ...(call ? ["from torch_geometric.nn.conv.gcn_conv import gcn_norm"] : []),
    "",
    `names, links = "${names.join("")}", ${list(board.links)}`,
    `h = torch.tensor(${list(names.map((each) => board.nodes[each].features))}).float()`,
    `pairs = ${pairs}`,
    "edge_index = torch.tensor([[names.index(node) for node in pair] for pair in pairs]).T",
    "",
    `conv = ${name}(2, 2, bias=False, ${options}).requires_grad_(False)`,
    ...Object.entries(copies).map(
      ([theirs, ours]) => `conv.${theirs}.view(-1)[:] = torch.tensor(${list(board.parameters[ours] ?? [0, 0])})`,
    ),
    `for _ in range(${board.layers}):`,
    `    ${call ?? WITH_WEIGHTS}`,
    "for (j, i), weight in zip(edges.T.tolist(), alpha.flatten().tolist()):",
    '    print(f"{names[j]} -> {names[i]}: {weight:.4f}")',
    "",
  ].join("\n");
}
