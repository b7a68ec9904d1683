/** Saving the table to My scenarios. Saving again replaces what this battle last saved. */

import { battle } from "../../core/battle.js";
import { find, findAll } from "../../core/ui/dom.js";
import { Failure, request } from "../replay/requests.js";
import { lastSaved, saveOver } from "./last-saved.js";
import { openBriefing, terms } from "./sections/overview.js";

/** @param {import("./editor.js").Editor} editor */
export function offerSaving(editor) {
  const [status, copy] = [find("#writing-status"), find("#writing-save-copy")];
  /** @type {HTMLButtonElement[]} */
  const buttons = findAll("#writing-save, #writing-save-copy");

  /** @param {string} text @param {"" | "saved" | "mistake"} state */
  function tell(text = "", state = "") {
    status.textContent = text;
    status.dataset.state = state;
    find("#writing-home").hidden = state !== "saved";
    copy.hidden = !lastSaved();
  }

  /** @param {string | null} replaced */
  async function save(replaced) {
    const faulty = await editor.write();
    if (faulty) {
      editor.showMistake(faulty);
      return tell(`Not saved: there is a mistake under ${faulty.title}.`, "mistake");
    }
    const json = { name: battle.setup.name, briefing: openBriefing(), terms: terms() };
    const { id } = await (await request(`/battles/${battle.id}/${battle.seat}/saved-scenarios`, { json })).json();
    saveOver(id);
    // The old one goes only once the new one is safe. It may have been deleted by hand since.
    if (replaced)
      await request(`/saved-scenarios/${replaced}`, { method: "DELETE" }).catch((error) => {
        if (error.code !== "not_found") throw new Failure("Saved, but the earlier version is still there too.");
      });
    tell("Saved.", "saved");
  }

  for (const button of buttons) {
    button.addEventListener("click", async ({ detail }) => {
      if (detail > 1) return;
      for (const it of buttons) it.disabled = true;
      tell("Saving…");
      await save(button === copy ? null : lastSaved()).catch((error) => {
        if (error instanceof Failure) tell(error.message, "mistake");
        else reportError(error);
      });
      for (const it of buttons) it.disabled = false;
    });
  }
  editor.dialog.addEventListener("edited", () => tell());
  editor.dialog.addEventListener("close", () => tell());
  tell();
}
