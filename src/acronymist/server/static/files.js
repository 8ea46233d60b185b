// The ways in which files come in: picked, dropped, or pasted as a long text.

import { byId, counted } from "../view/dom.js";

// A text box lays out all that it holds, which would freeze the tab.
const LONGEST_DRAFT = 200_000;
const NOT_PROSE = /\.(png|jpe?g|gif|webp|svg|eps|tiff?|bmp|ico|mp[34]|mov|wav|woff2?|ttf|otf|pyc|aux|synctex\.gz)$/i;
const NOT_THE_WORK = /^(\.|node_modules$|__pycache__$|site-packages$|__MACOSX$)/;
// What a form adds to each file.
const BYTES_AROUND_A_FILE = 300;

/** `open(files)` is given `{ name, blob }`s, or a promise of them. A name starts with its folders. */
export function receiveFiles(open) {
  for (const [button, input] of [["open-files", "file"], ["open-folder", "folder"]]) {
    byId(button).addEventListener("click", () => byId(input).click());
    byId(input).addEventListener("change", ({ target }) => {
      const files = Array.from(target.files, (blob) => ({ name: blob.webkitRelativePath || blob.name, blob }));
      if (files.length) open(files);
      target.value = "";
    });
  }
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop") open(dropped(event.dataTransfer));
    });
  }
  byId("draft").addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    if (text.length <= LONGEST_DRAFT) return;
    event.preventDefault();
    open([{ name: "Pasted text", blob: new Blob([text]) }]);
  });
}

async function dropped({ items }) {
  const found = [...items].filter(({ kind }) => kind === "file").map((item) => {
    const [entry, blob] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : { name: blob.name, blob };
  });
  return (await Promise.all(found)).flat();
}

async function filesUnder(entry) {
  if (entry.isFile) return [{ name: entry.fullPath.slice(1), blob: await new Promise(entry.file.bind(entry)) }];
  const [reader, files] = [entry.createReader(), []];
  // A folder is listed a hundred entries at a time.
  for (let some; (some = await new Promise(reader.readEntries.bind(reader))).length; ) {
    for (const each of some) if (!NOT_THE_WORK.test(each.name)) files.push(...(await filesUnder(each)));
  }
  return files;
}

const megabytes = (bytes) => `${(bytes / 1e6).toLocaleString("en", { maximumSignificantDigits: 3 })} MB`;
const weightOf = (files) => files.reduce((sum, { blob }) => sum + blob.size + BYTES_AROUND_A_FILE, 0);
const isInFolder = ({ name }) => name.includes("/");
const isClutter = ({ name }) =>
  NOT_PROSE.test(name) || name.split("/").slice(1).some((part) => NOT_THE_WORK.test(part));

/** Leave out what a folder has besides its prose, refuse what is too much, and copy the rest. */
export async function readyToSend(all, limit) {
  let files = all.filter((file) => !(isInFolder(file) && isClutter(file)));
  if (files.some((file) => isInFolder(file) && /\.tex$/i.test(file.name)) && weightOf(files) > limit) {
    // The server would pass these over too, as figures.
    files = files.filter((file) => !(isInFolder(file) && /\.pdf$/i.test(file.name)));
  }
  if (!files.length) throw new Error("There are no documents in that folder.");
  if (weightOf(files) > limit) throw new Error(tooLarge(files, limit));
  // A file that is merely named cannot be read again once it has been edited on the disk.
  return Promise.all(files.map(async ({ name, blob }) => ({ name, blob: new Blob([await blob.arrayBuffer()]) })));
}

function tooLarge(files, limit) {
  const { name, blob } = files.reduce((one, other) => (other.blob.size > one.blob.size ? other : one));
  const over = `over the limit of ${megabytes(limit)}`;
  const [own, all] = [megabytes(blob.size), megabytes(weightOf(files))];
  const cause = files.length === 1
    ? `${name} is ${own}, ${over}.`
    : `The ${counted(files.length, "file")} are ${all}, ${over}. The largest is ${name} (${own}).`;
  const advice = /\.zip$/i.test(name)
    ? "Unpack it and open the folder, whose images are left out."
    : "The server's --max-body-bytes raises it.";
  return `${cause} ${advice}`;
}
