// Charts, one row for each protocol. They are the drawings that the PDF has.
import { html, useLayoutEffect, useRef } from "../app/shell/preact.js";
import { Figures } from "./figures.js";
import { Empty, Frame, Sheet } from "./frame.js";
import { Goals } from "./goals.js";
import { w } from "./service.js";

function Chart({ chart }) {
  const holder = useRef();
  useLayoutEffect(() => {
    holder.current.replaceChildren(new DOMParser().parseFromString(chart.svg, "image/svg+xml").documentElement);
  }, [chart.svg]);
  return html`
    <figure>
      <figcaption>${chart.title}</figcaption>
      <div ref=${holder} role="img" aria-label=${`${chart.title}. ${chart.description}`}></div>
    </figure>
  `;
}

export function Progress({ client, reload }) {
  return html`
    <${Frame} client=${client} place="progress">
      <${Goals} client=${client} reload=${reload} />
      ${
        client.progress.length
          ? html`
              <p class="aside">${w("progress.about")}</p>
            `
          : html`
              <${Empty}>${w("progress.none")}<//>
            `
      }
      ${client.progress.map(
        (series) => html`
          <${Sheet}
            title=${series.title}
            tools=${html`
              <p class="aside">${[series.kind, series.protocol].filter(Boolean).join(" · ")}</p>
            `}
          >
            <p><b>${w("progress.latest", series)}</b> ${series.change}</p>
            <${Figures} run=${series} />
            <div class="charts">
              ${series.charts.map(
                (chart) => html`
                  <${Chart} chart=${chart} />
                `,
              )}
            </div>
          <//>
        `,
      )}
    <//>
  `;
}
