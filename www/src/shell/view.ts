import type { Component } from "svelte";

/** What a view puts in the three places that `Workspace` leaves around the controls and the verdict. */
export interface View {
  Figure: Component;
  Toolbar: Component;
  Below: Component;
}
