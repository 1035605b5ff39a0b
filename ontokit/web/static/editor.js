// The SPARQL editor, which is Ace.

import { h } from "./dom.js";

await new Promise((onload, onerror) =>
  document.head.append(h("script", { src: "ace/ace.js", onload, onerror })),
);
ace.config.set("useStrictCSP", true);

/** `edited` is called for the user's own changes, and not for those of `show`. */
export function sparqlEditor(edited, run) {
  const editor = ace.edit(h("div.editor"), {
    mode: "ace/mode/sparql",
    minLines: 10,
    maxLines: 16,
    tabSize: 2,
    fontSize: 13,
    showPrintMargin: false,
    showFoldWidgets: false,
    displayIndentGuides: false,
    highlightActiveLine: false,
    enableKeyboardAccessibility: true,
    textInputAriaLabel: "SPARQL query",
  });
  let isShowing = false;
  editor.renderer.setScrollMargin(10, 10);
  editor.commands.addCommand({
    name: "run",
    bindKey: { win: "Ctrl-Enter", mac: "Command-Enter|Ctrl-Enter" },
    exec: run,
  });
  editor.on("change", () => isShowing || edited());

  /** Undo does not go back to another query's text. */
  function show(text) {
    isShowing = true;
    if (text !== editor.getValue()) editor.session.setValue(text);
    isShowing = false;
  }
  return {
    element: editor.container,
    show,
    text: () => editor.getValue(),
    fit: () => editor.resize(true),
  };
}
