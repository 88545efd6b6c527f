<!-- @component A goal as a checklist, kept up to date by simulating `scenario`. It needs `loadExtras`. -->
<script lang="ts">
  import { describeGoal, type Goal, type Report } from "../generated/sim_wasm_extras";
  import Checklist from "./Checklist.svelte";
  import { classErrand } from "./errands";

  interface Props {
    goal: Goal;
    scenario: string;
    /** Hears nothing while the current scenario is being checked. */
    onreport?: (report: Report | undefined) => void;
  }

  let { goal, scenario, onreport }: Props = $props();
  const json = $derived(JSON.stringify(goal));
  const check = classErrand("checkGoal", () => [json, scenario]);
  const report = $derived(check.answer);

  $effect(() => onreport?.(report));
</script>

<Checklist wanted={describeGoal(json, scenario)} {report} failure={check.failure} />
