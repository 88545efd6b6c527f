import type { PluginOption } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

/** Puts the whole page in microbatch.html, beside the site. */
export function singleFile(): PluginOption {
  return [
    {
      name: "inline-workers-and-icon",
      config: () => ({
        build: { emptyOutDir: false, modulePreload: false },
        resolve: { alias: [{ find: /\?worker$/, replacement: "?worker&inline" }] },
        // A page without an origin, as from a file or in a sandbox, cannot start a module worker.
        worker: { format: "iife", rolldownOptions: { transform: { define: { "import.meta": "{}" } } } },
      }),
      transformIndexHtml: {
        order: "pre",
        handler: (html) => html.replace("favicon.svg", "favicon.svg?inline"),
      },
    },
    viteSingleFile({ outputFileName: "microbatch.html" }),
  ];
}
