// What a person wants to remember from their own life, and the walk through their home.
import { Button, Problem, Screen } from "../parts/controls.js";
import { api, report } from "../shell/api.js";
import { html, useRef, useState } from "../shell/preact.js";
import { href } from "../shell/router.js";
import { t } from "../shell/text.js";

const BLANK = { question: "", answer: "" };

/** [what to show under a form, a function that waits for a request and says how it went] */
function useOutcome(reload) {
  const [{ done, problem }, setOutcome] = useState({});
  const follow = (request, wording) =>
    request.then(
      (answer) => {
        setOutcome({ done: wording(answer) });
        reload();
        return true;
      },
      (error) => setOutcome({ problem: error.message }),
    );
  return [html`<${Problem}>${problem}<//>${done && html`<p class="success" role="status">${done}</p>`}`, follow];
}

function Adding({ name, draft, setDraft, reload }) {
  const [outcome, follow] = useOutcome(reload);
  const chooser = useRef();
  const added = (answer) => t("training.things.added", { count: answer.added });
  const submit = async (event) => {
    event.preventDefault();
    if (await follow(api("POST", "training/things", { name, ...draft }), added)) setDraft(BLANK);
  };
  const upload = async ({ target }) => {
    const [file] = target.files;
    if (file) await follow(api("POST", `training/things/file?${new URLSearchParams({ name, filename: file.name })}`, file), added);
    target.value = "";
  };
  const field = (key, tag) => html`<label class="field">
    <span>${t(`training.things.${key}`)}</span>
    <${tag}
      id=${`own-${key}`}
      autocomplete="off"
      maxlength=${key === "answer" ? 5000 : 120}
      placeholder=${t(`training.things.${key}_example`)}
      value=${draft[key]}
      onInput=${({ target: { value } }) => setDraft((before) => ({ ...before, [key]: value }))}
    />
  </label>`;
  return html`<form class="panel stacked" onSubmit=${submit}>
    <h2>${t("training.things.add_title")}</h2>
    <p class="aside">${t("training.things.about")}</p>
    ${field("question", "input")} ${field("answer", "textarea")}
    <div class="row">
      <${Button} type="submit" look="primary" icon="plus">${t("training.things.add")}<//>
      <${Button} icon="upload" onClick=${() => chooser.current.click()}>${t("training.things.import")}<//>
      <input type="file" hidden ref=${chooser} onChange=${upload} />
    </div>
    ${outcome}
    <p class="aside">${t("training.things.import_hint")}</p>
  </form>`;
}

function Walk({ record, usual, reload }) {
  const [places, setPlaces] = useState(record.places.join(", "));
  const [outcome, follow] = useOutcome(reload);
  const submit = (event) => {
    event.preventDefault();
    follow(api("PUT", "training/places", { name: record.name, places }), () => t("training.things.walk_saved"));
  };
  return html`<form class="panel stacked" onSubmit=${submit}>
    <h2>${t("training.things.walk")}</h2>
    <label class="field">
      <span>${t("training.things.places")}</span>
      <input maxlength="500" placeholder=${usual.join(", ")} value=${places} onInput=${(event) => setPlaces(event.target.value)} />
    </label>
    <div class="row"><${Button} type="submit" icon="check">${t("training.record.save")}<//>${outcome}</div>
  </form>`;
}

function Thing({ thing, onChange, onRemove }) {
  const count = thing.due_in_days;
  return html`<li>
    <div>
      <b>${thing.question}</b>
      <p>${thing.answers.join(", ")}</p>
      <small>${t(`training.things.${count === null ? "new" : count > 0 ? "later" : "due"}`, { count })}</small>
    </div>
    <${Button} icon="pencil" look="small" label=${t("training.things.change", thing)} onClick=${onChange} />
    <${Button} icon="bin" look="small" label=${t("training.things.remove", thing)} onClick=${onRemove} />
  </li>`;
}

export function Things({ name, record, people, reload }) {
  const [draft, setDraft] = useState(BLANK);
  const toForm = (thing) => setDraft({ question: thing.question, answer: thing.answers.join("\n") });
  const change = (thing) => {
    toForm(thing);
    document.getElementById("own-answer").focus();
  };
  // It stays in an empty form, so that a slip of the finger is one click to mend.
  const remove = (thing) =>
    api("DELETE", `training/things/${thing.id}?name=${encodeURIComponent(name)}`).then(() => {
      if (!draft.question && !draft.answer) toForm(thing);
      reload();
    }, report);
  return html`<${Screen} title=${t("training.things.title")} back=${href("train", "start", name)} look="training">
    ${
      record &&
      html`<div class="own-things">
        <${Adding} name=${name} draft=${draft} setDraft=${setDraft} reload=${reload} />
        <section class="panel stacked kept-things">
          <h2>${t("training.things.kept")}</h2>
          ${!record.things.length && html`<p>${t("training.things.none")}</p>`}
          <ul>
            ${record.things
              .toReversed()
              .map((thing) => html`<${Thing} key=${thing.id} thing=${thing} onChange=${() => change(thing)} onRemove=${() => remove(thing)} />`)}
          </ul>
        </section>
        <${Walk} record=${record} usual=${people.usual_places} reload=${reload} />
      </div>`
    }
  <//>`;
}
