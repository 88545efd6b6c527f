import type { View } from "../shell/view";
import { simulateView } from "../simulate/view";
import type { App } from "./app";

/** The view that the link names. The map's code is fetched when it is first asked for. */
export class Views {
  readonly #app: App;
  #map = $state.raw<View>();
  #fetched = false;

  constructor(app: App) {
    this.#app = app;
    $effect(() => {
      if (this.#wantsMap && !this.#fetched) void this.#fetchMap();
    });
  }

  get shown(): View {
    return (this.#wantsMap && this.#map) || simulateView;
  }

  get #wantsMap(): boolean {
    return this.#app.session.keys.view === "map";
  }

  async #fetchMap(): Promise<void> {
    this.#fetched = true;
    try {
      const { createMapView } = await import("../map/view");
      this.#map = await createMapView(this.#app);
    } catch (error) {
      this.#fetched = false;
      this.#app.messages.fail("The map did not load", error);
    }
  }
}
