// Every recorded case prints the same in the site's engine as in the binary.
import fs from "node:fs";
import path from "node:path";
import { findCases, stage } from "../../testdata/recorder/cases.mjs";
import { frameloop } from "../../testdata/recorder/run.mjs";
import { built, expect, root, test } from "./fixtures.ts";

const binary = path.join(root, "bin/frameloop");
const shards = 2;
// Each of these is many seconds of WebAssembly, so they run only when asked for.
const isLeftOut = ({ file }) => !process.env.FRAMELOOP_SLOW_CASES && /billion-rounds|million-dom-writes|big-json-parse/.test(file);

/** Runs in the page: the site's worker, with nothing of the site around it. */
async function connect() {
  const { assets } = JSON.parse(document.getElementById("manifest").textContent);
  const worker = new Worker(assets["worker.js"].path);
  let answer = (_reply) => {};
  worker.onmessage = async ({ data }) => {
    if (data.needs) {
      const { body } = await fetch(assets[data.needs].path);
      const bytes = await new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
      worker.postMessage({ name: data.needs, part: data.needs.endsWith(".wasm") ? await WebAssembly.compile(bytes) : bytes });
    } else if (data.died) answer(JSON.stringify({ error: data }));
    else if (data.reply && !JSON.parse(data.reply).more) answer(data.reply);
  };
  window.ask = (request) => {
    worker.postMessage({ request });
    return new Promise((resolve) => {
      answer = resolve;
    });
  };
}

function filesIn(folder) {
  const names = fs.readdirSync(folder, { recursive: true }).filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(folder, name), "base64")]));
}

for (let shard = 0; shard < shards; shard++) {
  test(`the recorded cases, part ${shard + 1}`, async ({ page, server }) => {
    test.setTimeout(900_000);
    server.pages["bare.html"] = fs.readFileSync(path.join(built, "index.html"), "utf8").replace('type="module"', 'type="none"');
    await page.goto(`${server.url}bare.html`);
    await page.evaluate(connect);
    const cases = findCases([path.join(root, "testdata/cases")]).filter((c, i) => i % shards === shard && !isLeftOut(c));
    expect(cases.length).toBeGreaterThan(100);
    for (const c of cases) {
      const [folder, file] = [stage(c), path.basename(c.file)];
      for (const host of c.isNode ? ["node", ...(c.alsoNode10 ? ["node10"] : [])] : ["browser"]) {
        const request = { version: 1, id: 1, op: "explore", search: { maxRuns: 1 }, config: { file, host, actions: c.actions, bytes: filesIn(folder) } };
        const [want, reply] = await Promise.all([
          frameloop(binary, ["run", "--host", host, ...c.actions.flatMap((action) => ["--do", action]), path.join(folder, file)]),
          page.evaluate((text) => window.ask(text), JSON.stringify(request)),
        ]);
        const { error, explored } = JSON.parse(reply);
        expect(error, c.file).toBeUndefined();
        const { lines, status } = explored.orders[0];
        expect.soft({ lines: lines ?? [], status }, `${c.file} on ${host}`).toEqual({ lines: want.lines, status: want.status });
      }
    }
  });
}
