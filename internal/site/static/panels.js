// The tabs, and the parts of the page that only show things.
import { byID, make, pngURL } from "./dom.js";
import { markProblems, selectLine } from "./editor.js";

const tabs = document.querySelectorAll("[role=tab]");
for (const tab of tabs) tab.onclick = () => showTab(tab.getAttribute("aria-controls"));

export function showTab(id) {
  for (const tab of tabs) {
    const panel = byID(tab.getAttribute("aria-controls"));
    panel.hidden = panel.id !== id;
    tab.ariaSelected = panel.id === id;
  }
}

export function showNotice(message) {
  byID("notice").textContent = message;
  byID("notice").hidden = !message;
}

// listing gives each line an element, so that one that is too long is indented where it wraps.
function listing(text) {
  const block = make("pre");
  for (const line of text.trimEnd().split("\n")) block.append(make("div", {}, line));
  return block;
}

function lineButton(line) {
  const onclick = () => {
    showTab("script");
    selectLine(line);
  };
  return line > 0 && make("button", { className: "place", onclick }, `line ${line}`);
}

export function showProblems(problems) {
  markProblems(problems);
  byID("problems").replaceChildren(...problems.map((problem) =>
    make("li", { className: problem.IsWarning ? "warning" : "error" }, lineButton(problem.Line), problem.Message)));
}

export function showPicture(view) {
  const smallSide = 200;
  const picture = byID("picture");
  picture.src = pngURL(view.Picture);
  picture.hidden = false;
  picture.classList.toggle("blocky", Math.max(view.Size.X, view.Size.Y) < smallSide);
  byID("frame").style.setProperty("--aspect", view.Size.X / view.Size.Y);
}

export function showHistory(view, pixel) {
  byID("marker").hidden = !view.History;
  if (!view.History) {
    byID("history").replaceChildren(make("p", { className: "hint" }, "Click the picture to see how a pixel got its colour."));
    return;
  }
  byID("marker").style.left = `${100 * (pixel.X + 0.5) / view.Size.X}%`;
  byID("marker").style.top = `${100 * (pixel.Y + 0.5) / view.Size.Y}%`;
  const heading = make("p", { className: "hint" },
    `Pixel (${pixel.X}, ${pixel.Y}). Colours are (red, green, blue, alpha), and pixels are 0xAARRGGBB.`);
  byID("history").replaceChildren(heading);
  for (const event of view.History) {
    const swatch = make("span", { className: "swatch" });
    swatch.style.background = event.Color;
    byID("history").append(make("h2", {}, swatch, event.Summary, lineButton(event.Line)));
    if (event.Steps) byID("history").append(listing(event.Steps));
  }
}

export function showTexts(view) {
  byID("formulas").replaceChildren(listing(view.Formulas));
  const shaders = (view.Shaders ?? []).flatMap((shader) => [make("h2", {}, shader.Title), listing(shader.Source)]);
  const hint = view.Shaders ? "GLSL 3.30 that does what this draw does, for use in any engine." : "Nothing was drawn.";
  byID("glsl").replaceChildren(make("p", { className: "hint" }, hint), ...shaders);
}

export function showDraws(view) {
  const lines = view.DrawLines ?? [];
  byID("draws").replaceChildren(...lines.map((line, i) => new Option(`Draw ${i + 1}, at line ${line}`, i + 1)));
  byID("draws").value = view.Draw;
  byID("draws").hidden = lines.length < 2;
}

export function showLesson(lessons, scene) {
  const index = lessons.findIndex((lesson) => lesson.Name === scene.Lesson);
  const lesson = lessons[index];
  byID("lessons").value = lesson?.Name ?? "";
  byID("teaching").textContent = lesson?.Teaching ?? "Edit the stages or the script, or choose a lesson.";
  byID("try").textContent = lesson?.Try ?? "";
  byID("previous").disabled = index <= 0;
  byID("next").disabled = index === lessons.length - 1;
  byID("reset").disabled = !lesson || lesson.Script === scene.Script;
}
