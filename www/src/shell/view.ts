import type { Component } from "svelte";

export type View = WorkspaceParts | Page;

/** What a view puts in the three places that `Workspace` leaves around the controls and the verdict. */
interface WorkspaceParts {
  Figure: Component;
  Toolbar: Component;
  Below: Component;
}

/** The module of a component that is everything under the header. */
interface Page {
  default: Component;
}
