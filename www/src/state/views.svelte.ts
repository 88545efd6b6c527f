import type { View } from "../shell/view";
import { simulateView } from "../simulate/view";
import type { App } from "./app";

export interface Entry {
  label: string;
  /** Its tab's tooltip. Without one it has no tab. */
  help?: string;
  /** The link's `view`, which Rust's `link::VIEWS` must admit. */
  name?: string;
  /** A link key that selects it, whatever `view` says. */
  key?: string;
  load?: (app: App) => Promise<View>;
}

const SIMULATE: Entry = { label: "Simulate", help: "Watch one run" };

/** Every view, in the order of the tabs. */
export const VIEWS: Entry[] = [
  SIMULATE,
  {
    label: "Map",
    help: "See which settings keep up",
    name: "map",
    load: async (app) => (await import("../map/view")).createMapView(app),
  },
  {
    label: "Tune",
    help: "Watch tuners find the best setting",
    name: "tune",
    load: async () =>
      (await Promise.all([import("../tune/TuneView.svelte"), (await import("./extras")).loadExtras()]))[0],
  },
  {
    label: "Pipeline",
    help: "Draw a flow, and get a Spark program",
    name: "pipeline",
    load: async () =>
      (
        await Promise.all([
          import("../pipeline/PipelineView.svelte"),
          (await import("./extras")).loadExtras(),
        ])
      )[0],
  },
  {
    label: "Your job",
    help: "Fit a model to Spark’s logs",
    name: "job",
    load: () => import("../job/JobView.svelte"),
  },
  {
    label: "Lessons",
    help: "Learn by predicting",
    name: "lessons",
    load: () => import("../lessons/LessonsView.svelte"),
  },
  {
    label: "Exercise",
    key: "exercise",
    load: async () =>
      (
        await Promise.all([import("../class/ExercisePage.svelte"), (await import("./extras")).loadExtras()])
      )[0],
  },
];

/** The view that the link names. Its code is fetched when it is first asked for. */
export class Views {
  readonly #app: App;
  #loaded = $state.raw<Record<string, View | undefined>>({});
  readonly #fetched: Record<string, boolean> = {};

  constructor(app: App) {
    this.#app = app;
    $effect(() => void this.#fetch(this.wanted));
  }

  get wanted(): Entry {
    const { keys } = this.#app.session;
    return (
      VIEWS.find(({ key }) => key && keys[key] !== undefined) ??
      VIEWS.find(({ name }) => name && name === keys.view) ??
      SIMULATE
    );
  }

  /** Simulate stands in for a view that is on its way, unless it would give an exercise's answer away. */
  get shown(): View | undefined {
    const { label, key } = this.wanted;
    return this.#loaded[label] ?? (key ? undefined : simulateView);
  }

  open({ name }: Entry): void {
    const selecting = VIEWS.flatMap(({ key }): [string, undefined][] => (key ? [[key, undefined]] : []));
    this.#app.session.setKeys({
      ...Object.fromEntries(selecting),
      lesson: undefined,
      handin: undefined,
      view: name,
    });
  }

  async #fetch({ label, load }: Entry): Promise<void> {
    if (!load || this.#fetched[label]) return;
    this.#fetched[label] = true;
    try {
      const view = await load(this.#app);
      this.#loaded = { ...this.#loaded, [label]: view };
    } catch (error) {
      this.#fetched[label] = false;
      this.#app.messages.fail(`The ${label} view did not load`, error);
    }
  }
}
