import { loadExtras } from "../state/extras";
import Author from "./Author.svelte";
import Grader from "./Grader.svelte";

/** The teacher's dialogs, once what they call is there. */
export async function loadDialogs() {
  await loadExtras();
  return { Author, Grader };
}
