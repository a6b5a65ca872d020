import { css, html } from 'lit';
import { customElement } from 'lit/decorators.js';
import * as icons from 'lucide-static';
import { WindowElement } from '../element.ts';
import { keyLabel } from '../key-names.ts';
import { CONTROLS } from '../styles.ts';
import { icon, iconButton } from '../widgets.ts';

@customElement('halo-first-steps')
export class FirstStepsElement extends WindowElement {
  static override styles = [
    CONTROLS,
    css`
      :host {
        flex: none;
        @media (height < 560px) {
          display: none;
        }
      }
      aside {
        display: grid;
        gap: 7px;
        margin: 8px;
        padding: 7px 7px 11px 11px;
        border: 1px solid var(--line);
        border-radius: 8px;
        background: var(--raised);
      }
      header {
        display: flex;
        align-items: center;
        justify-content: space-between;
      }
      p {
        display: flex;
        gap: 9px;
        color: var(--muted);
      }
      p svg {
        color: var(--accent);
      }
      b {
        font-weight: 500;
        color: var(--text);
      }
    `,
  ];

  override render() {
    const { file, help } = this.actions;
    const steps = [
      [icons.MousePointer2, 'Point', 'at an atom to name it'],
      [icons.MousePointerClick, 'Click', 'to select; Shift adds'],
      [icons.Rotate3d, 'Drag', 'to turn; scroll to zoom'],
      [file.open.icon, 'Drop', `a file, or press ${keyLabel(file.open.keys[0])}`],
      [help.palette.icon, keyLabel(help.palette.keys[0]), 'finds everything else'],
    ];
    return html`<aside aria-label="First steps">
      <header>
        <h2>First steps</h2>
        ${iconButton({ label: 'Dismiss First Steps', icon: icons.X, script: 'hint off' }, this.run, 'small')}
      </header>
      ${steps.map(
        ([markup, verb, rest]) =>
          html`<p>
            ${icon(markup)}<span><b>${verb}</b> ${rest}</span>
          </p>`,
      )}
    </aside>`;
  }
}
