// The lists that are everyone's: those saved here, and those that come with the program.
import { Picture } from "../app/parts/art.js";
import { Button } from "../app/parts/controls.js";
import { useApi } from "../app/shell/api.js";
import { html, useState } from "../app/shell/preact.js";
import { Empty, Frame, Sheet } from "./frame.js";
import { asking, to, w } from "./service.js";

const PAGE = 100;

export const listAddress = (name, client) => to(...(client ? ["client", client.id] : []), "list", "named", name);
export const newListAddress = (client) => to(...(client ? ["client", client.id] : []), "list");
export const splitForms = (text) =>
  text
    .split(/[,;/]/)
    .map((form) => form.trim())
    .filter(Boolean);

/** [the items of this page, the buttons that turn it, a way to show the page of an index] */
export function usePages(items) {
  const [wanted, setPage] = useState(0);
  const pages = Math.ceil(items.length / PAGE);
  const page = Math.max(0, Math.min(wanted, pages - 1));
  const pager =
    pages > 1 &&
    html`
      <div class="row pager">
        <${Button} disabled=${page === 0} onClick=${() => setPage(page - 1)}>${w("lists.previous")}<//>
        <span>${w("lists.page", { page: page + 1, pages })}</span>
        <${Button} disabled=${page === pages - 1} onClick=${() => setPage(page + 1)}>${w("lists.next")}<//>
      </div>
    `;
  return [items.slice(page * PAGE, (page + 1) * PAGE), pager, (index) => setPage(Math.floor(index / PAGE))];
}

function Shelf({ lists }) {
  return html`
    <ul class="folders roomy">
      ${lists.map(
        (list) => html`
          <li>
            <a href=${listAddress(list.name)}>
              <span class="row">
                ${list.sample.map(
                  (card) => html`
                    <${Picture} emoji=${card.picture} word=${card.text} />
                  `,
                )}
              </span>
              <b>${list.title}</b>
              <span class="aside">${w("lists.cards", list)}${list.drafted && ` · ${w("lists.drafted")}`}</span>
            </a>
          </li>
        `,
      )}
    </ul>
  `;
}

/** Leads back to a new list that was never saved. */
export function NewDraftNotice({ client }) {
  const [draft] = useApi(asking("lists/draft", { client: client?.id }));
  return (
    draft &&
    html`
      <p class="notice">
        ${w("lists.new_draft")}
        <${Button} href=${newListAddress(client)}>${w("lists.go_on")}<//>
      </p>
    `
  );
}

export function Lists() {
  const [lists] = useApi("lists");
  const saved = lists?.filter((list) => list.saved) ?? [];
  const add = html`
    <${Button} look="primary" icon="plus" href=${to("list")}>${w("lists.new")}<//>
  `;
  return html`
    <${Frame} place="lists" tools=${add}>
      <${NewDraftNotice} />
      <${Sheet} title=${w("lists.saved")} about=${w("lists.about")}>
        ${
          saved.length
            ? html`
                <${Shelf} lists=${saved} />
              `
            : lists &&
              html`
                <${Empty}>${w("lists.none")}<//>
              `
        }
      <//>
      <${Sheet} title=${w("lists.shipped")}><${Shelf} lists=${lists?.filter((list) => !list.saved) ?? []} /><//>
    <//>
  `;
}
