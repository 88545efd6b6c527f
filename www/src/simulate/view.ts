import type { View } from "../shell/view";
import Charts from "./Charts.svelte";
import Timeline from "./Timeline.svelte";
import Transport from "./Transport.svelte";

export const simulateView: View = { Figure: Timeline, Toolbar: Transport, Below: Charts };
