// Lays the page out. Each part is a function from the present state to markup, and any change of
// state draws the whole page again.
import { fieldsPanel } from "./ask/fields.js";
import { queryPanel } from "./ask/query.js";
import { viewer } from "./ask/viewer.js";
import { dialogs } from "./core/dialogs.js";
import { html, nothing, startDrawing } from "./core/draw.js";
import { canWrite, poll } from "./core/service.js";
import { addPanel } from "./manage/add.js";
import { header } from "./manage/header.js";
import { jobsPanel } from "./manage/jobs.js";
import { mirrorsPanel } from "./manage/mirrors.js";
import { notices } from "./manage/notices.js";

startDrawing(
  () => html`
    ${header()} ${notices()}
    <main>
      ${queryPanel()}
      <div class="side">${fieldsPanel()} ${canWrite() ? addPanel() : nothing} ${mirrorsPanel()} ${jobsPanel()}</div>
    </main>
    ${viewer()} ${dialogs()}
  `,
);
poll();
