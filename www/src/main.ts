import { mount } from "svelte";
import App from "./App.svelte";
import init from "./generated/sim_wasm";
import { compiled } from "./state/compiled";
import { messageOf } from "./state/messages.svelte";
import "./style.css";

try {
  await init({ module_or_path: compiled });
  mount(App, { target: document.body });
} catch (error) {
  const alert = document.createElement("p");
  alert.role = "alert";
  alert.textContent = `The simulator could not start: ${messageOf(error)}`;
  document.body.append(alert);
}
