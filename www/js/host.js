// What the Rust code needs from a browser: its own files, and a worker to run jobs in.

/**
 * Where Goodhart's files come from.
 * @typedef {object} Source
 * @property {string} page The address that links start with.
 * @property {(path: string) => string} script The URL of a module.
 * @property {(path: string) => Promise<ArrayBuffer>} bytes The contents of a file.
 */

/** @typedef {{ handle(request: Uint8Array): Uint8Array | Promise<Uint8Array>, free(): void }} Server */

/**
 * The files that lie beside this script.
 * @param {string} page
 * @returns {Source}
 */
export function served(page) {
  const script = (/** @type {string} */ path) => new URL(path, import.meta.url).href;
  return {
    page,
    script,
    async bytes(path) {
      const response = await fetch(script(path)).catch(() => undefined);
      if (!response?.ok) throw new Error(`${path} could not be loaded. Check the connection.`);
      return response.arrayBuffer();
    },
  };
}

// A classic script from a blob: the only kind of worker that a file on disk or a sandboxed frame may start.
const WORKER = `onmessage = ({ data: [glue, module_or_path] }) => import(glue)
  .then(async (exports) => {
    await exports.default({ module_or_path });
    const server = exports.Server.start();
    onmessage = ({ data }) => postMessage(server.handle(data));
    postMessage(true);
  })
  .catch(() => postMessage(false));`;

/**
 * @param {string} glue
 * @param {WebAssembly.Module} module
 * @returns {Promise<Server>}
 */
async function startWorker(glue, module) {
  const url = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
  const worker = new Worker(url);
  /** @type {{ resolve(reply: any): void, reject(error: Error): void }[]} */
  const waiting = [];
  worker.onmessage = ({ data }) => waiting.shift()?.resolve(data);
  worker.onerror = (event) => {
    event.preventDefault();
    for (const { reject } of waiting.splice(0)) reject(new Error("The computation failed."));
  };
  /** @type {(message: unknown) => Promise<any>} */
  const handle = (message) =>
    new Promise((resolve, reject) => {
      waiting.push({ resolve, reject });
      worker.postMessage(message);
    });
  const started = await handle([glue, module]).catch(() => false);
  URL.revokeObjectURL(url);
  if (started) return { handle, free: () => worker.terminate() };
  worker.terminate();
  throw new Error("The worker did not start.");
}

/**
 * Where workers are forbidden, the same module runs here, one request to a task.
 * @param {string} glue
 * @param {WebAssembly.Module} module
 * @returns {Promise<Server>}
 */
async function startHere(glue, module) {
  const exports = await import(glue);
  await exports.default({ module_or_path: module });
  const server = exports.Server.start();
  const turn = () => new Promise((resolve) => setTimeout(resolve));
  return { handle: (request) => turn().then(() => server.handle(request)), free: () => server.free() };
}

export class Host {
  /** @type {Promise<Server> | undefined} */
  #server;

  /** @param {Source} source */
  constructor(source) {
    this.page = source.page;
    this.bytes = source.bytes;
    this.script = source.script;
  }

  async #start() {
    const module = await WebAssembly.compile(await this.bytes("worker_bg.wasm"));
    const glue = this.script("worker.js");
    return startWorker(glue, module).catch(() => startHere(glue, module));
  }

  /** @param {Uint8Array} request */
  async request(request) {
    try {
      return await (await (this.#server ??= this.#start())).handle(request);
    } catch (error) {
      this.stop();
      throw error;
    }
  }

  /** Ends the worker. A later request starts another. */
  stop() {
    this.#server?.then((server) => server.free()).catch(() => {});
    this.#server = undefined;
  }
}
