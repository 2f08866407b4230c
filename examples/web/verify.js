// Gives `File` objects to the WebAssembly module. Nothing here needs a page, so Node can run it too.

import { PublicKey, Verification } from "./pkg/mqsig_web.js";

// The same limit as the mqsig program's.
const LIMIT_MIB = 64;

// A browser may deliver pieces so quickly that it never gets to paint, or to see a click.
const MILLISECONDS_BETWEEN_PAUSES = 50;

/** Does `work`, and puts the file's name before the message of any error. */
async function naming(file, work) {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${file.name}: ${cause.message}`, { cause });
  }
}

/** The contents of a key or a signature. A file that is too large is refused before it is read. */
async function readLimited(file) {
  if (file.size > LIMIT_MIB * 2 ** 20) {
    throw new Error(`too large: a key or signature file has at most ${LIMIT_MIB} MiB`);
  }
  return new Uint8Array(await file.arrayBuffer());
}

async function hash(file, verification, { signal, onProgress }) {
  const reader = file.stream().getReader();
  let hashed = 0;
  let lastPause = performance.now();
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    signal?.throwIfAborted();
    verification.update(piece.value);
    hashed += piece.value.length;
    if (performance.now() - lastPause > MILLISECONDS_BETWEEN_PAUSES) {
      onProgress?.(hashed / file.size);
      await new Promise((resume) => setTimeout(resume));
      lastPause = performance.now();
    }
  }
}

/** Reads a public key. Call its `free` when you are done, because it lives in the module's memory. */
export function readKey(file) {
  return naming(file, async () => new PublicKey(await readLimited(file)));
}

/**
 * Whether `signature` is the key's signature of `file`, which is read as a stream and can have any size.
 *
 * Of the options, `signal` is an `AbortSignal`, and `onProgress` gets the part that is done, from 0 to 1.
 */
export async function verify(key, file, signature, options = {}) {
  const start = async () => new Verification(key, await readLimited(signature));
  const verification = await naming(signature, start);
  try {
    await naming(file, () => hash(file, verification, options));
    return verification.isValid();
  } finally {
    verification.free();
  }
}
