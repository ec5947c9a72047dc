// Runs the playground's Go program, so that a slow script holds up this thread and not the page.
// It is sent the compiled program, then files and requests, and replies to the program and to each request.
importScripts("wasm_exec.js");

onmessage = ({ data: { program, file, request } }) => {
  if (program) {
    const go = new Go();
    go.run(new WebAssembly.Instance(program, go.importObject));
    postMessage({ started: true });
  } else if (file) {
    addFile(file.name, file.bytes);
  } else {
    const reply = answer(request);
    if (reply === undefined) throw new Error("the program ended, most likely for want of memory");
    postMessage({ reply });
  }
};
