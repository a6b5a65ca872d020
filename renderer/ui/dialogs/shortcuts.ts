import { css, html } from 'lit';
import { customElement } from 'lit/decorators.js';
import { flattened } from '../../commands/actions/action.ts';
import { WindowElement } from '../element.ts';
import { keyLabel } from '../key-names.ts';
import { CONTROLS } from '../styles.ts';

const MOUSE = [
  ['Select', 'Click'],
  ['Add to Selection', 'Shift+Click'],
  ['Remove from Selection', 'CmdOrCtrl+Click'],
  ['Select Molecule', 'Double Click'],
  ['Actions', 'Right Click'],
  ['Turn', 'Drag'],
  ['Pan', 'Shift+Drag'],
  ['Roll', 'CmdOrCtrl+Drag'],
  ['Move Section', 'Alt+Drag'],
  ['Zoom', 'Scroll'],
];

/** A label that makes no sense outside its submenu takes the submenu's name. */
const NEEDS_CONTEXT = new Set(['Style', 'Parts', 'Pick Level', 'Section', 'Export', 'Go To']);

@customElement('halo-shortcuts')
export class ShortcutsElement extends WindowElement {
  static override styles = [
    CONTROLS,
    css`
      :host {
        width: 1080px;
        overflow: hidden auto;
        scrollbar-width: thin;
      }
      .columns {
        columns: 230px;
        column-gap: 28px;
        padding: 4px 18px 14px;
      }
      h3 {
        padding: 4px 0;
        break-after: avoid;
        color: var(--accent);
      }
      dl {
        margin-bottom: 12px;
      }
      dl div {
        display: flex;
        align-items: center;
        justify-content: space-between;
        gap: 8px;
        height: 24px;
        break-inside: avoid;
      }
      dd {
        display: flex;
      }
    `,
  ];

  override render() {
    const keys = Object.entries(this.actions.menus).map(([title, entries]): [string, string[][]] => [
      title,
      flattened(entries).flatMap(({ label, path, keys: [key] = [] }) => {
        const group = path.findLast((name) => NEEDS_CONTEXT.has(name));
        return key ? [[`${group ? `${group}: ` : ''}${label.replace('…', '')}`, key]] : [];
      }),
    ]);
    return html`<div class="columns">
      ${[['Mouse', MOUSE] as const, ...keys].map(
        ([title, rows]) =>
          html`<h3>${title}</h3>
            <dl>
              ${rows.map(
                ([label, key]) =>
                  html`<div>
                    <dt class="clipped">${label}</dt>
                    <dd><kbd class="cap">${keyLabel(key)}</kbd></dd>
                  </div>`,
              )}
            </dl>`,
      )}
    </div>`;
  }
}
