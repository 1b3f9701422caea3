// Underlines a recipe's errors and warnings, and lists them.
import { forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import type { Diagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Finding } from "../engine/engine";
import { button, element } from "../shell/dom";

const MAX_SHOWN = 100;

/** Lines and columns count from 1, and a column is a Unicode character, not a UTF-16 unit. */
function diagnose(doc: Text, { severity, line, column, cause }: Finding): Diagnostic {
  const { from: start, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  let offset = 0;
  for (let passed = 1; passed < column && offset < text.length; passed++) {
    offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
  }
  const culprit = /^(?:"(?:[^"\\]|\\.)*"|-?[\p{L}\p{N}_.]+|.)/u.exec(text.slice(offset));
  const from = start + offset;
  return { from, to: from + (culprit?.[0].length ?? 0), severity, message: cause };
}

function listItem(view: EditorView, finding: Finding, diagnostic: Diagnostic): HTMLElement {
  const where = finding.line > 0 ? ` ${String(finding.line)}:${String(finding.column)}` : "";
  const label = element("b", {}, finding.severity + where);
  const message = finding.path ? `${finding.path}: ${finding.cause}` : finding.cause;
  const goThere = (): void => {
    forEachDiagnostic(view.state, (other, from) => {
      if (other === diagnostic)
        view.dispatch({ selection: { anchor: from }, scrollIntoView: true });
    });
    view.focus();
  };
  return element("li", {}, button({ class: finding.severity }, goThere, label, " ", message));
}

export function showFindings(view: EditorView, list: HTMLElement, findings: Finding[]): void {
  if (findings.length === 0 && !list.hasChildNodes()) return;
  const shown = findings
    .slice(0, MAX_SHOWN)
    .map((finding) => ({ finding, diagnostic: diagnose(view.state.doc, finding) }));
  const diagnostics = shown.map(({ diagnostic }) => diagnostic);
  view.dispatch(setDiagnostics(view.state, diagnostics));
  list.replaceChildren(...shown.map((each) => listItem(view, each.finding, each.diagnostic)));
  if (findings.length > shown.length) {
    const rest = list.appendChild(document.createElement("li"));
    rest.textContent = `and ${String(findings.length - shown.length)} more`;
  }
}
