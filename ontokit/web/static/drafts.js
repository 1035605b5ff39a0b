// The queries that the user has written in this tab. Each has a number, which the address holds.

const drafts = new Map(JSON.parse(sessionStorage.drafts ?? "[]"));

export const draftText = (id) => drafts.get(id);

/** Pairs of a number and a text, the one last edited first. */
export const allDrafts = () => [...drafts].reverse();

/** Store a text as the draft `id`, or as a new one. Gives the number. */
export function saveDraft(text, id = `${drafts.size + 1}`) {
  drafts.delete(id);
  drafts.set(id, text);
  sessionStorage.drafts = JSON.stringify([...drafts]);
  return id;
}
