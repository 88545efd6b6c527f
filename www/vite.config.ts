import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";
import { offline } from "./packaging/offline.ts";
import { singleFile } from "./packaging/single-file.ts";

export default defineConfig(({ mode }) => ({
  // Relative, so that the site works from any sub-path.
  base: "./",
  plugins: [svelte(), mode === "single-file" ? singleFile() : offline()],
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    target: "es2023",
    // One script gzips better than the many that sharing with on-demand parts would cut the first view into.
    rolldownOptions:
      mode === "single-file"
        ? {}
        : { output: { codeSplitting: { groups: [{ name: "first", tags: ["$initial"] }] } } },
  },
  worker: { format: "es" },
  server: { host: "127.0.0.1" },
  preview: { host: "127.0.0.1" },
}));
