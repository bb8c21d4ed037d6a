// Adding documents: picked files, a picked or dropped folder, or a path.
import { call } from "./api.js";
import { byId, element, onSubmit, plural, reportingTo } from "./dom.js";
import { currentIndex } from "./indexes.js";

// What the service passes over in a folder that it reads itself.
const BOOKKEEPING =
  /\/(\.git|__MACOSX|_temporary)\/|\/(\.DS_Store|_SUCCESS|[^/]*\.(crc|_COPYING_))$/;

const parameters = () => ({
  index: currentIndex(),
  ...Object.fromEntries(new FormData(byId("read-options"))),
});

export function setUpAdding(onAccepted) {
  const submit = (action) =>
    reportingTo(byId("add-error"), async () => {
      await action();
      onAccepted();
    });

  for (const kind of ["files", "folder"]) {
    const input = byId(kind);
    byId(`choose-${kind}`).onclick = () => input.click();
    input.onchange = () => {
      const files = [...input.files].map((file) => [file.webkitRelativePath || file.name, file]);
      input.value = "";
      submit(() => upload(files));
    };
  }

  // The whole window takes drops: a near miss would make the browser open the file instead.
  const zone = byId("drop-zone");
  const holdsFiles = (event) => event.dataTransfer.types.includes("Files");
  document.ondragover = (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    zone.classList.add("active");
  };
  document.ondragleave = () => zone.classList.remove("active");
  document.ondrop = (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    zone.classList.remove("active");
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
    submit(async () => upload(await filesIn(entries.filter(Boolean))));
  };

  onSubmit(byId("read-options"), () => {});
  onSubmit(byId("import"), () => {
    const json = { paths: [byId("path").value.trim()] };
    submit(() => call("POST", "documents", parameters(), { json }));
  });
}

/** Resolves to a `[name, file]` pair for each file in or under the dropped entries. */
async function filesIn(entries) {
  const found = await Promise.all(
    entries.map(async (entry) => {
      if (entry.isDirectory) return filesIn(await childrenOf(entry));
      const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
      return [[entry.fullPath.slice(1), file]];
    }),
  );
  return found.flat();
}

// A reader gives a folder's entries a hundred at a time.
async function childrenOf(folder) {
  const reader = folder.createReader();
  const children = [];
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return children;
    children.push(...batch);
  }
}

async function upload(namedFiles) {
  const files = namedFiles.filter(([name]) => !BOOKKEEPING.test(name));
  if (files.length === 0) throw new Error("That folder holds no files.");
  const form = new FormData();
  for (const [name, file] of files) form.append("files", file, name);

  const cancelling = new AbortController();
  const label = `Uploading ${plural(files.length, "file")}`;
  const bar = element("progress", { value: 0, ariaLabel: label });
  const cancel = element("button", { onclick: () => cancelling.abort() }, "Cancel");
  const row = element("div", { className: "upload" }, element("span", {}, label), cancel, bar);
  byId("uploads").append(row);
  try {
    const onProgress = (share) => (bar.value = share);
    await call("POST", "documents", parameters(), { form, signal: cancelling.signal, onProgress });
  } finally {
    row.remove();
  }
}
