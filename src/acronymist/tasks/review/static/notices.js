// What was not read. It stands above all else, so that no part is taken for clean unread.

import { byId, counted, element, fill } from "./dom.js";

const NOTICES_AT_ONCE = 3;

/** Show the notices, and say whether there are any. */
export function showNotices({ notices, findings }, canOpenFiles) {
  const unread = findings.filter(({ rule }) => rule === "unread");
  const lacksFiles = canOpenFiles && unread.some(({ message }) => message.includes("no such file"));
  const gaps = `${counted(unread.length, "part")} could not be read, so this review is not whole.`;
  const advice = lacksFiles ? "Open the whole folder, or its zip." : "The findings say which.";
  const all = [...(unread.length ? [`${gaps} ${advice}`] : []), ...notices];
  const lines = all.slice(0, NOTICES_AT_ONCE).map((words) => element("li", {}, words));
  const rest = all.slice(NOTICES_AT_ONCE).map((words) => element("p", {}, words));
  const more = element("details", {}, element("summary", {}, "More"), rest);
  fill(byId("notices"), lines, rest.length > 0 && element("li", {}, more));
  return all.length > 0;
}
