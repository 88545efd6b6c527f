import { execFileSync } from "node:child_process";

/** The path in an environment variable, or else that of the first of `names` on PATH. */
export function program(variable: string, names: string[]): string {
  const lookUp = names.map((name) => `command -v ${name}`).join(" || ");
  return process.env[variable] ?? execFileSync("sh", ["-c", lookUp], { encoding: "utf8" }).trim();
}
