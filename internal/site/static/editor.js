// The script's text box, and the mirror under it that shows colours, line numbers and problems.
import { byID, make } from "./dom.js";

const text = byID("text");

// A script with more characters than this is shown plain, so that typing stays quick.
const mostToColor = 50000;
const tokens = /(?<comment>\/\/.*)|(?<string>"(?:\\.|[^"\\])*")|(?<constant>\bD3D\w+)|(?<number>\b\d[\w.]*)/g;

function colorLine(line) {
  const parts = [];
  let end = 0;
  for (const match of line.matchAll(tokens)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name]);
    parts.push(line.slice(end, match.index), make("span", { className: kind }, match[0]));
    end = match.index + match[0].length;
  }
  return make("div", {}, ...parts, line.slice(end));
}

export function showScript(script) {
  if (text.value !== script) text.value = script;
  const plain = script.length > mostToColor;
  byID("editor").classList.toggle("plain", plain);
  byID("mirror").replaceChildren(...(plain ? [] : script.split("\n").map(colorLine)));
}

export function markProblems(problems) {
  const lines = byID("mirror").children;
  for (const line of lines) line.className = "";
  for (const problem of problems) lines[problem.Line - 1]?.classList.add(problem.IsWarning ? "warning" : "error");
}

export function selectLine(number) {
  const lines = text.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  text.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
  text.focus();
  byID("mirror").children[number - 1]?.scrollIntoView({ block: "center" });
}
