import { messageOf } from "../state/messages.svelte";

/** What `compute` gives, or the message of its failure, for showing in place. */
export function attempt<Value>(compute: () => Value): { value?: Value; failure?: string } {
  try {
    return { value: compute() };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}
