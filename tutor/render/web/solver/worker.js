// The worker: it downloads the runtime, starts Python, and passes messages to tutor/live/host.py.

import { DownloadError, fetchChecked, runtimeStore, urlOf } from "./store.js";

const scope = /** @type {any} */ (self);

/** Python. A line of this file that began with "import" would be taken for JavaScript's. */
const UNPACK = `import importlib, shutil, site
shutil.unpack_archive("/tmp/wheel", site.getsitepackages()[0], "zip")
importlib.invalidate_caches()`;
/** Nothing that is imported becomes garbage, so the collector need never search it. */
const IMPORT = `import gc, importlib
gc.disable()
importlib.import_module("tutor.live.host")
gc.freeze()
gc.enable()`;

/** @type {{downloads: Download[], base: string}} */
let site;
/** @type {Promise<any>} */
let started;
/** @type {Promise<void> | undefined} */
let readers;
let isPythonRunning = false;
/** @type {(Promise<void> | undefined)[]} */
const storing = [];

/** The browser's store, where there is one: it needs https, and may be refused. */
async function openStore() {
  try {
    return await runtimeStore(site.base);
  } catch {
    return null;
  }
}

/**
 * From the store, or else from the site.
 * @param {Download} download
 * @param {(bytes: number) => void} count
 * @returns {Promise<Blob>}
 */
async function obtain(download, count) {
  const [store, url] = [await openStore(), urlOf(download, site.base)];
  const kept = await store?.match(url);
  if (kept) {
    count(download.bytes);
    return kept.blob();
  }
  const content = await fetchChecked(download, site.base, count);
  // Python does not wait for this, and a full disk stops nothing.
  storing.push(store?.put(url, new Response(content)).catch(() => {}));
  return content;
}

/**
 * Start these downloads, and tell the page how far they have come.
 * @param {Download[]} downloads
 */
function obtainAll(downloads) {
  const total = downloads.reduce((sum, { bytes }) => sum + bytes, 0);
  let done = 0;
  let lastPercent = -1;
  const count = (/** @type {number} */ bytes) => {
    done += bytes;
    const percent = Math.floor((100 * done) / total);
    if (percent <= lastPercent) return;
    lastPercent = percent;
    scope.postMessage({ percent });
  };
  const files = new Map(downloads.map((download) => [download.name, obtain(download, count)]));
  Promise.all(files.values()).catch(fail);
  return files;
}

/**
 * Tell the page what failed: a download, the browser, or the tutor itself.
 * @param {unknown} error
 */
function fail(error) {
  const detail = String(error).trim().split("\n").at(-1);
  let failed = `Python could not start in this browser (${detail}). Try a newer browser.`;
  if (isPythonRunning) failed = `The tutor failed, through a fault of its own: ${detail}`;
  if (error instanceof DownloadError) failed = error.message;
  scope.postMessage({ failed });
}

/**
 * @param {any} python
 * @param {Map<string, Promise<Blob>>} files
 */
async function unpackAll(python, files) {
  for (const [name, content] of files) {
    if (!/\.(whl|zip)$/.test(name) || name === "python_stdlib.zip") continue;
    python.FS.writeFile("/tmp/wheel", new Uint8Array(await (await content).arrayBuffer()));
    python.runPython(UNPACK);
    python.FS.unlink("/tmp/wheel");
  }
}

async function start() {
  const files = obtainAll(site.downloads.filter(({ forFiles }) => !forFiles));
  // Pyodide is handed its files here. So it can reach nothing else, and a server's file types,
  // which are often wrong for .mjs and .wasm, do not matter.
  /** @type {(name: string, type: string) => Promise<Blob>} */
  const typed = async (name, type) =>
    new Blob([await (files.get(name) ?? Promise.reject(new Error(`no ${name}`)))], { type });
  scope.fetch = async (/** @type {URL} */ url) =>
    new Response(await typed(String(url).replace(/.*\//, ""), "application/wasm"));
  /** @param {string} name */
  const module = async (name) => import(URL.createObjectURL(await typed(name, "text/javascript")));
  // In a browser that is too old, Pyodide would only write a warning, and wait for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  scope.WebAssembly.instantiateStreaming = (/** @type {[Response, any]} */ ...given) =>
    instantiate(...given).catch(fail);

  const [loader, core] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(module));
  const python = await loader.loadPyodide({
    indexURL: site.base,
    createPyodideModule: core.default,
    env: { PYTHONOPTIMIZE: "2" }, // Tells numpy that it was compiled without its docstrings.
  });
  isPythonRunning = true;
  await unpackAll(python, files);
  python.runPython(IMPORT);
  return { python, host: python.pyimport("tutor.live.host").Host() };
}

/** Fetch what is still missing for working offline. */
async function complete() {
  const store = await openStore();
  if (!store) return;
  const later = site.downloads.filter(({ forFiles }) => forFiles);
  await Promise.all(later.map((download) => obtain(download, () => {})));
  await Promise.all(storing);
  const kept = (await store.keys()).map(({ url }) => url);
  if (site.downloads.every((download) => kept.includes(urlOf(download, site.base))))
    scope.postMessage({ kept: true });
}

/** @param {{text: string, file?: ArrayBuffer}} request */
async function respond({ text, file }) {
  const { python, host } = await started;
  if (file)
    await (readers ??= unpackAll(
      python,
      obtainAll(site.downloads.filter(({ forFiles }) => forFiles)),
    ));
  scope.postMessage({ working: true });
  const bytes = file && python.runPython("lambda buffer: buffer.to_bytes()")(file);
  host.reply((/** @type {string} */ answer) => scope.postMessage({ answer }), text, bytes);
  bytes?.destroy();
}

scope.onmessage = (/** @type {MessageEvent} */ { data }) => {
  if (!data.downloads) return respond(data).catch(fail);
  site = data;
  started = start();
  started.then(complete).catch(() => {}); // `respond` tells of a start that failed.
};
