// Builds the studio into dist/, a folder that works at any address.
import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

/** The terms of what the exporter holds, by the files that have them. */
const LICENSES = {
  zlib: "../build/sources/zlib/LICENSE",
  jansson: "../build/sources/jansson/LICENSE",
  libspng: "../build/sources/libspng/LICENSE",
  expat: "../build/sources/expat/expat/COPYING",
  fflate: "node_modules/fflate/LICENSE",
  browser_wasi_shim: "node_modules/@bjorn3/browser_wasi_shim/LICENSE-MIT",
};

const licenses: Plugin = {
  name: "licenses",
  generateBundle() {
    for (const [name, path] of Object.entries(LICENSES)) {
      this.emitFile({
        type: "asset",
        fileName: `licenses/${name}.txt`,
        source: readFileSync(path),
      });
    }
  },
};

export default defineConfig({
  base: "./",
  plugins: [licenses],
  worker: { format: "es" },
  build: { target: "es2022", chunkSizeWarningLimit: 1000 },
  server: { host: "127.0.0.1", fs: { allow: [".."] } },
  preview: { host: "127.0.0.1" },
});
