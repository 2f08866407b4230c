// Runs the built module in Node, on files that the mqsig program writes. That program must be in PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import loadModule from "./pkg/mqsig_web.js";
import { readKey, verify } from "./verify.js";

const { memory } = await loadModule({
  module_or_path: readFileSync(new URL("pkg/mqsig_web_bg.wasm", import.meta.url)),
});

const folder = mkdtempSync(join(tmpdir(), "mqsig-web-"));
after(() => rmSync(folder, { recursive: true }));

const mqsig = (...args) => execFileSync("mqsig", args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
const open = (name) => new File([readFileSync(join(folder, name))], name);

/** Signs a message with a new key. The files are NAME.key, NAME.pub, NAME.txt and NAME.txt.sig. */
function sign(name, set, message = "message") {
  writeFileSync(join(folder, `${name}.txt`), message);
  mqsig("keygen", "--scheme", set, "--out", name);
  mqsig("sign", "--key", `${name}.key`, `${name}.txt`);
}

sign("alice", "mayo1");
sign("bob", "mayo2");
const alice = await readKey(open("alice.pub"));

test("the module runs on simd128", () => assert.equal(alice.backend, "simd128"));

for (const [set, status] of [
  ["mayo1", "candidate"],
  ["uov-ip", "candidate"],
  ["redgemss128", "broken"],
  ["rainbowq256n42", "broken"],
  ["hmfevq256n39", "attacked"],
]) {
  test(`${set} agrees with the program`, async () => {
    sign(set, set);
    const key = await readKey(open(`${set}.pub`));
    assert.deepEqual([key.setName, key.isForStudyOnly], [set, status !== "candidate"]);
    assert.match(key.status, new RegExp(`^${status}: .`));
    assert.equal(key.fingerprint, mqsig("inspect", `${set}.pub`).match(/sha256:\w+/)[0]);

    const signature = open(`${set}.txt.sig`);
    assert.equal(await verify(key, open(`${set}.txt`), signature), true);
    assert.equal(await verify(key, new File(["massage"], "altered"), signature), false);
  });
}

test("an error names the file and the cause", async () => {
  const withSignature = (name) => verify(alice, open("alice.txt"), open(name));
  await assert.rejects(readKey(open("alice.txt")), /alice.txt: not a PEM file/);
  await assert.rejects(readKey(open("alice.key")), /alice.key: wrong kind of file: expected a public key/);
  await assert.rejects(withSignature("alice.pub"), /alice.pub: wrong kind of file: expected a signature/);
  await assert.rejects(withSignature("bob.txt.sig"), /bob.txt.sig: wrong parameter set: expected mayo1/);
});

test("an oversized key or signature is not read", async () => {
  const huge = { name: "huge", size: 64 * 2 ** 20 + 1, arrayBuffer: () => assert.fail("it was read") };
  await assert.rejects(readKey(huge), /huge: too large/);
  await assert.rejects(verify(alice, open("alice.txt"), huge), /huge: too large/);
});

test("a large file is hashed as a stream", async () => {
  const pieces = Array.from({ length: 256 }, (_, index) => Buffer.alloc(2 ** 16, index));
  sign("large", "mayo1", Buffer.concat(pieces));
  const [key, file] = [await readKey(open("large.pub")), new File(pieces, "large.txt")];
  const before = memory.buffer.byteLength;
  assert.equal(await verify(key, file, open("large.txt.sig")), true);
  assert.ok(memory.buffer.byteLength - before < file.size / 8);
});

test("a check can be stopped", async () => {
  const options = { signal: AbortSignal.abort() };
  await assert.rejects(verify(alice, open("alice.txt"), open("alice.txt.sig"), options), /aborted/);
});
