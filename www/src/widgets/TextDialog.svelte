<!-- @component What `AsText` opens. -->
<script lang="ts">
  import type { FigureText } from "../generated/sim_wasm";
  import Dialog from "./Dialog.svelte";
  import Pager from "./Pager.svelte";

  interface Props {
    title: string;
    read: (page?: number) => FigureText;
    onclose: () => void;
  }

  let { title, read, onclose }: Props = $props();
  const id = $props.id();

  let wanted = $state<number>();
  const { summaries, caption, columns, rows, page, last } = $derived(read(wanted));
</script>

<Dialog {title} {onclose} wide={columns.length > 4}>
  <div class="stack">
    <ul>
      {#each summaries as [name, summary], place (place)}<li><b>{name}.</b> {summary}</li>{/each}
    </ul>
    {#if last > 0}<Pager {page} {last} onturn={(to) => (wanted = to)} />{/if}
    {#if rows.length > 0}
      <!-- It may scroll sideways, which a keyboard can only do to what takes the focus. -->
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <section class="tabular" aria-labelledby={id} tabindex="0">
        <table>
          <caption {id} aria-live="polite">{caption}</caption>
          <thead>
            <tr>
              {#each columns as column, place (place)}<th scope="col">{column}</th>{/each}
            </tr>
          </thead>
          <tbody>
            {#each rows as [name, ...cells], row (row)}
              <tr>
                <th scope="row">{name}</th>
                {#each cells as cell, place (place)}<td>{cell}</td>{/each}
              </tr>
            {/each}
          </tbody>
        </table>
      </section>
    {/if}
  </div>
</Dialog>

<style>
  div {
    font-size: 13px;
  }

  ul {
    list-style: none;
  }

  b,
  caption {
    font-weight: 600;
    text-align: left;
  }

  section {
    overflow-x: auto;
  }

  tbody {
    white-space: nowrap;
  }

  thead {
    vertical-align: bottom;
  }
</style>
