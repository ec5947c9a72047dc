// Joins the page to package playground: every event changes the scene, and refresh shows it.
import { byID } from "./dom.js";
import { showScript } from "./editor.js";
import { Engine, Stopped } from "./engine.js";
import * as panels from "./panels.js";
import { showStagePictures, showStages } from "./stages.js";

const typingPause = 250; // milliseconds
const slow = 1500; // milliseconds, after which there is a Stop button

let engine, lessons;
let scene = { Lesson: "", Script: "", Draw: 0, Pixel: null }; // a playground.Scene
let size; // of the picture
let latest = 0; // counts refreshes, so that one can tell when it is out of date
let typingTimer, slowTimer;
let changes = Promise.resolve(); // each waits for the one before, whose script it rewrites

const ask = (Method, more) => engine.call({ Method, Scene: scene, ...more });

function showError(error) {
  panels.showNotice(error instanceof Stopped ? "Stopped. Change the scene to draw it again." : error.message);
}

function setBusy(busy) {
  document.body.ariaBusy = busy;
  byID("status").textContent = busy ? "Drawing…" : "Click a pixel. Drop a model or a texture.";
  byID("stop").hidden = true;
  clearTimeout(slowTimer);
  if (busy) slowTimer = setTimeout(() => (byID("stop").hidden = false), slow);
}

async function refresh() {
  const mine = ++latest;
  setBusy(true);
  panels.showLesson(lessons, scene);
  try {
    await draw(() => mine !== latest);
  } catch (error) {
    if (mine === latest) showError(error);
  }
  if (mine === latest) setBusy(false);
}

// draw makes the link first, so that even a scene that never ends is kept.
async function draw(isOutOfDate) {
  const link = await ask("Link");
  if (isOutOfDate()) return;
  history.replaceState(null, "", `#${link}`);

  const view = await ask("View");
  if (isOutOfDate()) return;
  show(view);
  if (!view.Stages) return;

  const pictures = await ask("StagePictures");
  if (!isOutOfDate()) showStagePictures(pictures);
}

// show leaves the last good picture, dimmed, while the script has a mistake.
function show(view) {
  panels.showProblems(view.Problems ?? []);
  document.body.classList.toggle("stale", !view.Picture);
  if (!view.Picture) return;
  size = view.Size;
  panels.showPicture(view);
  panels.showHistory(view, scene.Pixel);
  panels.showTexts(view);
  panels.showDraws(view);
  showStages(view, changeStage);
}

function update(fields) {
  scene = { ...scene, ...fields };
  panels.showNotice("");
  showScript(scene.Script);
  refresh();
}

// replace makes a step in the browser's history, so that Back returns to the person's work.
async function replace(next) {
  history.replaceState(null, "", `#${await ask("Link")}`);
  history.pushState(null, "");
  update({ Lesson: "", Draw: 0, Pixel: null, ...next });
}

// interrupt puts the refresh that is running out of date, since another will follow.
function interrupt() {
  latest++;
  setBusy(true);
}

function changeStage(change) {
  changes = changes.then(async () => {
    const before = scene.Script;
    interrupt();
    try {
      const Script = await ask("Change", { Change: change });
      if (scene.Script === before) update({ Script });
    } catch (error) {
      showError(error);
      refresh(); // puts the control back
    }
  });
}

async function followLink() {
  interrupt();
  try {
    update(await ask("FollowLink", { Link: location.hash.slice(1) }));
  } catch (error) {
    update(await ask("FollowLink", { Link: "" }));
    showError(error);
  }
}

function openLesson(index) {
  interrupt();
  replace({ Lesson: lessons[index].Name, Script: lessons[index].Script }).catch(showError);
}

async function openFiles(files) {
  interrupt();
  try {
    for (const file of files) engine.addFile(file.name, new Uint8Array(await file.arrayBuffer()));
    const names = files.map((file) => file.name);
    const next = await ask("Open", { Names: names });
    await replace(next);
    panels.showNotice(`Opened ${names.join(", ")}. Files stay in this tab, and are not in the link.`);
  } catch (error) {
    showError(error);
    refresh();
  }
}

function watchPixel(x, y) {
  const within = (value, count) => Math.min(Math.max(Math.floor(value), 0), count - 1);
  panels.showTab("history");
  update({ Pixel: { X: within(x, size.X), Y: within(y, size.Y) } });
}

function listenToPicture() {
  const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  byID("picture").onclick = (event) => {
    const box = event.target.getBoundingClientRect();
    watchPixel((event.clientX - box.x) / box.width * size.X, (event.clientY - box.y) / box.height * size.Y);
  };
  byID("picture").onkeydown = (event) => {
    if (!arrows[event.key]) return;
    event.preventDefault();
    const [right, down] = arrows[event.key];
    const from = scene.Pixel ?? { X: size.X / 2, Y: size.Y / 2 };
    watchPixel(from.X + right, from.Y + down);
  };
}

function listenForFiles() {
  byID("open").onclick = () => byID("files").click();
  byID("files").onchange = (event) => {
    openFiles([...event.target.files]);
    event.target.value = "";
  };
  document.ondragover = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  };
  document.ondragleave = () => document.body.classList.remove("dropping");
  document.ondrop = (event) => {
    document.body.classList.remove("dropping");
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    openFiles([...event.dataTransfer.files]);
  };
}

function listen() {
  const lessonIndex = () => lessons.findIndex((lesson) => lesson.Name === byID("lessons").value);
  byID("lessons").onchange = byID("reset").onclick = () => openLesson(lessonIndex());
  byID("previous").onclick = () => openLesson(lessonIndex() - 1);
  byID("next").onclick = () => openLesson(lessonIndex() + 1);
  byID("draws").onchange = (event) => update({ Draw: Number(event.target.value) });
  byID("stop").onclick = () => engine.stop();
  byID("text").readOnly = false;
  byID("text").oninput = (event) => {
    scene = { ...scene, Script: event.target.value };
    showScript(scene.Script);
    interrupt();
    clearTimeout(typingTimer);
    typingTimer = setTimeout(update, typingPause);
  };
  window.onpopstate = followLink;
  listenToPicture();
  listenForFiles();
}

async function download(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} could not be loaded (${response.status}).`);
  return response;
}

async function start() {
  const program = WebAssembly.compileStreaming(download("playground.wasm"));
  const course = await (await download("course.json")).json();
  lessons = course.Lessons;
  lessons.forEach((lesson, i) => byID("lessons").add(new Option(`${i + 1}. ${lesson.Title}`, lesson.Name)));
  engine = new Engine(await program);
  await Promise.all(course.Samples.map(async (name) => {
    engine.addFile(name, new Uint8Array(await (await download(`samples/${name}`)).arrayBuffer()));
  }));
  listen();
  await followLink();
}

start().catch(showError);
