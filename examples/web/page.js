// Connects the page's fields to verify.js.
//
// Names of files and messages of errors can hold a stranger's text. So only `textContent` writes to the page.

import loadModule from "./pkg/mqsig_web.js";
import { readKey, verify } from "./verify.js";

const element = (id) => document.getElementById(id);

function show(kind, headline, detail = "") {
  element("verdict").className = kind;
  element("headline").textContent = headline;
  element("detail").textContent = detail;
  element("progress").hidden = kind !== "busy";
}

function describe(key) {
  element("set").textContent = key.setName;
  element("status").textContent = key.status;
  element("fingerprint").textContent = key.fingerprint;
  element("study-only").hidden = !key.isForStudyOnly;
  element("about-key").hidden = false;
}

/** Checks the chosen files. Once `signal` is aborted they are out of date, and nothing more is shown. */
async function check(signal) {
  const [keyFile, file, signature] = ["key", "file", "signature"].map((id) => element(id).files[0]);
  element("about-key").hidden = true;
  element("progress").value = 0;
  show("", "Choose all three files");
  if (!keyFile) return;

  let key;
  try {
    key = await readKey(keyFile);
    signal.throwIfAborted();
    describe(key);
    if (!file || !signature) return;

    show("busy", "Checking…");
    const onProgress = (part) => (element("progress").value = part);
    const isValid = await verify(key, file, signature, { signal, onProgress });
    signal.throwIfAborted();
    if (!isValid) {
      show("bad", "Invalid signature", `${file.name} has changed, or this key did not sign it.`);
    } else if (key.isForStudyOnly) {
      show("doubtful", "Valid signature, of a set for study only", `It matches ${file.name}, but it may be forged.`);
    } else {
      show("good", "Valid signature", `It matches ${file.name} and this key.`);
    }
  } catch (error) {
    if (!signal.aborted) show("bad", "Could not check", error.message);
  } finally {
    key?.free();
  }
}

let running;

function restart() {
  running?.abort();
  running = new AbortController();
  check(running.signal);
}

try {
  await loadModule();
  element("files").addEventListener("change", restart);
  restart();
} catch (error) {
  show("bad", "Could not load the WebAssembly module", error.message);
}
