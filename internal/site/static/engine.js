// The page's way to call package playground, which runs in a worker that can be stopped and replaced.

// A drawing that has taken this many milliseconds is given up if a newer request is waiting.
const patience = 3000;
const drawings = ["View", "StagePictures"];

export class Stopped extends Error {}

export class Engine {
  #program;
  #files = new Map();
  #worker = null;
  #started = false;
  #queue = [];
  #running = null;

  // program is a compiled WebAssembly module.
  constructor(program) {
    this.#program = program;
    setInterval(() => this.#giveWay(), patience / 10);
  }

  addFile(name, bytes) {
    this.#files.set(name, bytes);
    this.#worker?.postMessage({ file: { name, bytes } });
  }

  // call takes a playground.Request, and resolves to the method's result.
  call(request) {
    return new Promise((resolve, reject) => {
      this.#queue.push({ method: request.Method, text: JSON.stringify(request), resolve, reject });
      this.#sendNext();
    });
  }

  // stop ends the request that is running, which fails with the error. The others go to a new worker.
  stop(error = new Stopped()) {
    this.#worker?.terminate();
    this.#worker = null;
    (this.#running ?? this.#queue.shift())?.reject(error);
    this.#running = null;
    this.#sendNext();
  }

  #giveWay() {
    const job = this.#running;
    if (job && drawings.includes(job.method) && this.#queue.length > 0 && performance.now() - job.since > patience) {
      this.stop();
    }
  }

  #start() {
    this.#started = false;
    this.#worker = new Worker("worker.js");
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => this.stop(new Error(`The renderer failed: ${event.message}`));
    this.#worker.postMessage({ program: this.#program });
    for (const [name, bytes] of this.#files) this.#worker.postMessage({ file: { name, bytes } });
  }

  #receive({ started, reply }) {
    if (started) {
      this.#started = true;
    } else {
      const { Result, Error: message } = JSON.parse(reply);
      if (message) this.#running.reject(new Error(message));
      else this.#running.resolve(Result);
      this.#running = null;
    }
    this.#sendNext();
  }

  #sendNext() {
    if (this.#running || this.#queue.length === 0) return;
    if (!this.#worker) this.#start();
    if (!this.#started) return;
    this.#running = this.#queue.shift();
    this.#running.since = performance.now();
    this.#worker.postMessage({ request: this.#running.text });
  }
}
