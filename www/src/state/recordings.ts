const FILES = import.meta.glob<string>("./*/batches.csv", {
  base: "../../../tests/recordings",
  query: "?raw",
  import: "default",
  eager: true,
});

/** The batches that Spark reported for a recorded preset, as CSV. */
export function batchesOf(preset: string): string {
  return FILES[`./${preset.replace("real-", "")}/batches.csv`] ?? "";
}
