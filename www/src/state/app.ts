import { createContext } from "svelte";
import { Judge } from "./judge.svelte";
import { Messages } from "./messages.svelte";
import { Session } from "./session.svelte";

/** The state that components share. */
export interface App {
  messages: Messages;
  session: Session;
  judge: Judge;
}

export const [useApp, setApp] = createContext<App>();

export function createApp(): App {
  const messages = new Messages();
  const session = new Session(messages);
  return { messages, session, judge: new Judge(() => session.scenario, messages) };
}
