// The cards of the eight stages. Package playground says what each one holds.
import { byID, make, pngURL } from "./dom.js";

// A new card shows the last results until its own are drawn, so that it does not flicker.
let results = [];

// Each of these makes the input for a kind of control, and calls set with a value as a script writes it.
const inputs = {
  menu(control, set) {
    const menu = make("select", {}, ...control.Choices.map((choice) => new Option(choice.Label, choice.Value)));
    menu.value = control.Value;
    menu.onchange = () => set(menu.value);
    return menu;
  },
  number(control, set) {
    const box = make("input", { type: "number", step: 0.01, value: Number(control.Value) });
    box.onchange = () => set(Number(box.value).toFixed(3));
    return box;
  },
  color(control, set) {
    const [, aa, rrggbb] = control.Value.match(/0x(..)(.*)/);
    const rgb = make("input", { type: "color", value: `#${rrggbb}` });
    const alpha = make("input", { type: "range", max: 255, value: parseInt(aa, 16), ariaLabel: "alpha", title: "alpha" });
    const onchange = () => set(`0x${Number(alpha.value).toString(16).padStart(2, "0")}${rgb.value.slice(1)}`);
    return make("div", { className: "picker", onchange }, rgb, alpha);
  },
};

function field(control, number, onChange) {
  const input = inputs[control.Kind](control, (Value) => onChange({ Stage: number, Call: control.Call, Value }));
  input.dataset.call = control.Call;
  return make("label", { title: `${control.Call}…);` }, make("span", {}, control.Label), input);
}

function figure(className, caption, png) {
  const image = make("img", { alt: "" });
  if (png) image.src = pngURL(png);
  return make("figure", { className }, make("figcaption", {}, caption), image);
}

function card(stage, number, onChange) {
  const formulas = (stage.Formulas ?? []).map((formula) => make("code", {}, formula));
  const note = stage.Note && make("span", { className: "hint" }, stage.Note);
  const rows = [...Map.groupBy(stage.Controls, (control) => control.Row)].map(([name, controls]) =>
    make("div", { className: `row ${name}` }, ...controls.map((control) => field(control, number, onChange))));
  const pictures = stage.Runs && make("div", { className: "pictures" },
    stage.Texture && figure("texture-color", "texture", stage.Texture.Color),
    stage.Texture && figure("texture-alpha", "texture.a", stage.Texture.Alpha),
    figure("result-color", "result", results[number]?.Color),
    figure("result-alpha", "result.a", results[number]?.Alpha));
  const element = make("article", { className: "stage" },
    make("div", { className: "title" }, make("h2", {}, `Stage ${number}`), ...formulas, note),
    make("div", { className: "controls" }, ...rows),
    pictures);
  element.classList.toggle("runs", stage.Runs);
  element.classList.toggle("off", stage.Controls.length === 1);
  return element;
}

// showStages keeps the keyboard on the control that had it.
export function showStages(view, onChange) {
  const panel = byID("stages");
  const focusable = () => [...panel.querySelectorAll("select, input")];
  const identify = (input) => `${input.closest("[data-call]").dataset.call} ${input.type}`;
  const focused = focusable().filter((input) => input === document.activeElement).map(identify)[0];
  if (view.Stages) {
    panel.replaceChildren(...view.Stages.map((stage, number) => card(stage, number, onChange)));
  } else {
    panel.replaceChildren(make("p", { className: "hint" }, `Here ${view.End}. See the Script tab.`));
  }
  focusable().find((input) => identify(input) === focused)?.focus({ preventScroll: true });
}

export function showStagePictures(stages) {
  results = stages;
  stages.forEach((pictures, number) => {
    const card = byID("stages").children[number];
    card.querySelector(".result-color img").src = pngURL(pictures.Color);
    card.querySelector(".result-alpha img").src = pngURL(pictures.Alpha);
  });
}
