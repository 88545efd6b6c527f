const DEPTH = 200;

/** A line of scenarios, and a place in it. */
export class UndoStack {
  #past = $state.raw<string[]>([]);
  #future = $state.raw<string[]>([]);
  #present = $state("");

  constructor(first: string) {
    this.#present = first;
  }

  get present(): string {
    return this.#present;
  }

  /** From the oldest. */
  get past(): readonly string[] {
    return this.#past;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  push(scenario: string): void {
    if (scenario === this.#present) return;
    this.#past = [...this.#past.slice(-DEPTH), this.#present];
    this.#future = [];
    this.#present = scenario;
  }

  undo(): void {
    const earlier = this.#past.at(-1);
    if (earlier === undefined) return;
    this.#past = this.#past.slice(0, -1);
    this.#future = [...this.#future, this.#present];
    this.#present = earlier;
  }

  redo(): void {
    const later = this.#future.at(-1);
    if (later === undefined) return;
    this.#future = this.#future.slice(0, -1);
    this.#past = [...this.#past, this.#present];
    this.#present = later;
  }
}
