import { openingScenario, readLink, writeLink } from "../generated/sim_wasm";

/** The scenario that the address bar names. Throws if its link is damaged. */
export function readAddress(): string {
  if (location.hash) return readLink(location.hash);
  return typeof history.state === "string" ? history.state : openingScenario();
}

/** Adds a history entry. A scenario too large for a link rides in the entry itself, so Back still works. */
export function pushAddress(scenario: string): void {
  const link = linkTo(scenario);
  if (link) history.pushState(null, "", link);
  else history.pushState(scenario, "", pageAddress());
}

/** The whole URL of a scenario, unless that would be too long to pass around. */
export function linkTo(scenario: string): string | undefined {
  const hash = writeLink(scenario);
  return hash && pageAddress() + hash;
}

function pageAddress(): string {
  return location.origin + location.pathname + location.search;
}
