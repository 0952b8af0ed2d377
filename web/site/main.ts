// The page's script. Start with app.ts.
import { App, fetchEdition } from "./app.ts";
import { Downloads } from "./downloads.ts";
import { readLook } from "./link.ts";
import type { Manifest } from "./manifest.ts";
import { readSettings } from "./store.ts";

const manifest: Manifest = JSON.parse(document.getElementById("manifest")?.textContent ?? "");
const [look, settings] = [readLook(location.hash), readSettings()];
const language = look.language ?? settings.language ?? (navigator.language.startsWith("zh") ? "zh" : "en");
if (settings.theme) document.documentElement.dataset.theme = settings.theme;

const edition = await fetchEdition(manifest, language);
document.getElementById("splash")?.remove();
const downloads = new Downloads(manifest);
await new App(downloads, edition, language, look.embed === true).start();

// The service worker comes last, so that what it keeps holds nothing up. A frame or a plain http address may have none.
try {
  if (!look.embed) await downloads.part("engine.wasm").then(() => navigator.serviceWorker.register("offline.js"));
} catch {
  // The site then needs a network, as any other does.
}
