import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";

export default defineConfig({
  // Relative, so that the site works from any sub-path.
  base: "./",
  plugins: [svelte()],
  build: { outDir: "../dist", emptyOutDir: true, target: "es2023" },
  worker: { format: "es" },
  server: { host: "127.0.0.1" },
  preview: { host: "127.0.0.1" },
});
