// Runs the Go program that the page round this frame names.
const page = parent.document;
const status = page.getElementById("status");
const { program, argument } = page.body.dataset;

// What a Go program prints goes to the console. Its last words say why it ended, so they are kept.
let printed = "";
const write = fs.writeSync;
fs.writeSync = (file, bytes) => {
  printed = (printed + new TextDecoder().decode(bytes)).slice(-1000);
  return write(file, bytes);
};

const arrows = { "←": "ArrowLeft", "↑": "ArrowUp", "→": "ArrowRight", "↓": "ArrowDown" };

function press(label) {
  const key = arrows[label] ?? label.toLowerCase();
  const code = arrows[label] ?? (/\d/.test(label) ? `Digit${label}` : `Key${label}`);
  for (const type of ["keydown", "keyup"]) {
    document.querySelector("canvas")?.dispatchEvent(new KeyboardEvent(type, { key, code }));
  }
}
for (const button of page.querySelectorAll("#keys button")) button.onclick = () => press(button.textContent);

// The viewer's Tab shows the next demo, which here is the next page. Shift+Tab leaves the frame.
addEventListener("keydown", (event) => {
  if (event.key !== "Tab") return;
  event.stopPropagation();
  if (argument && !event.shiftKey) page.querySelector("nav [aria-current] + a").click();
}, { capture: true });

try {
  const go = new Go();
  if (argument) go.argv.push(argument);
  // On a phone the viewer's text would be too small to read, and the page has its own.
  if (argument && parent.matchMedia("(max-width: 760px), (max-height: 500px)").matches) go.argv.push("--bare");
  const { instance } = await WebAssembly.instantiateStreaming(fetch(program), go.importObject);
  const ended = go.run(instance);
  await new Promise(requestAnimationFrame); // in which a demo makes its content
  status.textContent = "";
  await ended;
  status.textContent = `${printed}The program has ended. Reload the page to start it again.`;
} catch (error) {
  status.textContent = `${program} could not run: ${error.message}`;
}
