/** Storing the site downloads all of it, which must not compete with the first view. */
const QUIET_MS = 2000;

/** Has the hosted site stored for later visits. The single file has no need. */
export function keepForOffline(): void {
  if (import.meta.env.MODE !== "production") return;
  // Plain HTTP, private windows and blocked storage all refuse, and the page works on without.
  setTimeout(() => void register().catch(() => undefined), QUIET_MS);
}

async function register(): Promise<void> {
  await navigator.serviceWorker.register("./service-worker.js");
}
