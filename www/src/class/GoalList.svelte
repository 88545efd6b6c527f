<!-- @component A goal as a checklist, kept up to date by simulating `scenario`. It needs `loadExtras`. -->
<script lang="ts">
  import { describeGoal, type Goal, type Report } from "../generated/sim_wasm_extras";
  import Icon from "../widgets/Icon.svelte";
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
  const metCount = $derived(report?.findings.filter(({ met }) => met).length);

  $effect(() => onreport?.(report));
</script>

<section class={{ reached: report?.met }} aria-label="Goal">
  <p aria-live="polite">
    {#if check.failure}
      Goal not checked: {check.failure}
    {:else if !report}
      Goal <span aria-hidden="true">…</span>
    {:else if report.met}
      Goal met
    {:else}
      Goal not met yet: {metCount} of {goal.length}
    {/if}
  </p>
  <ul>
    {#each describeGoal(json, scenario) as wanted, place (place)}
      {const finding = $derived(report?.findings[place])}
      <li class={["row", finding && (finding.met ? "met" : "missed")]}>
        <Icon name={finding ? (finding.met ? "stable" : "close") : "undecided"} size={16} />
        <span class="wanted">{wanted}</span>
        {#if finding}
          <span class="found">
            <span class="unseen">{finding.met ? "met" : "not met"}:</span>
            {finding.found}
          </span>
        {/if}
      </li>
    {/each}
  </ul>
</section>

<style>
  section {
    position: relative;
    padding: 8px 10px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--page);
  }

  .reached {
    border-color: var(--stable);
  }

  p {
    font-weight: 600;
  }

  li {
    margin-top: 4px;
  }

  .wanted {
    flex: 1;
    color: var(--text);
  }

  .found {
    max-width: 45%;
    text-align: right;
  }

  .met,
  .reached p {
    color: var(--stable);
  }

  .missed {
    color: var(--unstable);
  }
</style>
