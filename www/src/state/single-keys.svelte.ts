const STORED_AS = "microbatch.singleKeys.v1";

/** Whether shortcuts of one character work. Speech input and a stray finger set them off by accident. */
class SingleKeys {
  #on = $state(true);

  constructor() {
    try {
      this.#on = localStorage.getItem(STORED_AS) !== "off";
    } catch {
      // Storage is blocked, so nothing was kept.
    }
  }

  get on(): boolean {
    return this.#on;
  }

  set on(on: boolean) {
    this.#on = on;
    try {
      localStorage.setItem(STORED_AS, on ? "on" : "off");
    } catch {
      // Storage is blocked: the choice holds until the page closes.
    }
  }
}

export const singleKeys = new SingleKeys();
