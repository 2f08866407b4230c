#!/usr/bin/env -S node --no-warnings --no-liftoff --no-turbo-fast-api-calls
// Runs a wasm32-wasip1 program in Node: `node.mjs PROGRAM.wasm [ARGUMENT...]`.
//
// Without Liftoff, V8's quick first compiler, a function is optimised from its first call. So no timing
// includes slower code. Node 20 can crash if it collects garbage during a "fast API" call to WASI.

import { readFile } from "node:fs/promises";
import { WASI } from "node:wasi";

const args = process.argv.slice(2);
const wasi = new WASI({ version: "preview1", args, env: process.env, returnOnExit: true });

// Rust's test harness names two functions that Debian's C library lacks. It never calls them here.
const noThreads = () => {
  throw new Error("WASI has no threads");
};
const env = { pthread_detach: noThreads, pthread_join: noThreads };
const imports = { wasi_snapshot_preview1: wasi.wasiImport, env };
const { instance } = await WebAssembly.instantiate(await readFile(args[0]), imports);
process.exitCode = wasi.start(instance);
