// Asking the server. Each refusal becomes an Error that a writer can read.

const NO_ANSWER = "The server does not answer. Is acronymist serve still running?";

async function ask(path, request) {
  const response = await fetch(path, request).catch((error) => {
    throw request?.signal?.aborted ? error : new Error(NO_ANSWER);
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  throw new Error(detail ?? `The server failed (${response.status}).`);
}

async function post(path, body, signal) {
  return (await ask(path, { method: "POST", body: JSON.stringify(body), signal })).json();
}

function submit(path, files, fields, signal) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value !== "") body.append(name, value);
  for (const { name, blob } of files) body.append("files", blob, name);
  return ask(path, { method: "POST", body, signal });
}

export const options = async () => (await ask("v1/review/options")).json();

export const generate = (phrase, n, signal) => post("v1/generate", { phrase, n }, signal);

/** The answer is left unparsed, since a blob can be stored without holding up the page. */
export async function review(files, choices, signal) {
  return (await submit("v1/review", files, choices, signal)).blob();
}

export async function download(files, fields, signal) {
  const response = await submit("v1/review/download", files, fields, signal);
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  return { name, blob: await response.blob() };
}

/** The changes that define a term, with the offsets of their documents. */
export async function define({ openings }, long_form) {
  const changesAt = async ({ document, offset, text, start, end, language }) => {
    const { changes } = await post("v1/define", { text, start, end, long_form, language });
    return changes.map((each) => ({ ...each, document, start: each.start + offset, end: each.end + offset }));
  };
  return (await Promise.all(openings.map(changesAt))).flat();
}

/** A term's meanings in some context, after any that the work itself spells out. */
export async function guess({ short, guesses }, context) {
  const { senses } = await post("v1/lookup", { short, context: context.toWellFormed() });
  const spelt = guesses.filter(({ confidence }) => confidence === null);
  const others = senses.filter(({ long }) => long.toLowerCase() !== spelt[0]?.long_form.toLowerCase());
  return [...spelt, ...others.slice(0, 5).map(({ long, confidence }) => ({ long_form: long, confidence }))];
}
