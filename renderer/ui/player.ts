import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { perform } from '../commands/run.ts';
import { formatCount } from '../scene/descriptions.ts';
import { frameCountOf } from '../scene/model.ts';
import { WindowElement } from './element.ts';
import { CONTROLS } from './styles.ts';
import { iconButton, slider } from './widgets.ts';

@customElement('halo-player')
export class PlayerElement extends WindowElement {
  static override styles = [
    CONTROLS,
    css`
      :host {
        display: contents;
      }
      div {
        display: flex;
        flex: 0 0 min(400px, 55%);
        align-items: center;
        gap: 2px;
        padding: 0 12px 0 6px;
        contain: strict;
        border-left: 1px solid var(--line);
      }
      input[type] {
        margin: 0 6px;
      }
      span {
        font-size: 11.5px;
        text-align: end;
      }
    `,
  ];

  /** Where the slider has been taken, until that frame is showing. */
  @state() accessor #wanted: number | undefined;

  override render() {
    const model = this.scene.models.findLast((candidate) => frameCountOf(candidate) > 1);
    if (!model) return nothing;
    const count = frameCountOf(model);
    const live = this.workspace.scene.peek().models.find(({ key }) => key === model.key) ?? model;
    const value = this.#wanted ?? live.frame + 1;
    const { previous, play, next } = this.actions.model.frames;
    const total = formatCount(count);
    return html`<div role="group" aria-label="Player">
      ${[previous, play, next].map((action) => iconButton(action, this.run))}
      ${slider({ label: 'Frame', value, range: [1, count], step: 1, move: (frame) => void this.#seek(frame) })}
      <span class="figures muted" style="min-width: ${2 * total.length + 2}ch">${formatCount(value)} / ${total}</span>
    </div>`;
  }

  /** One frame is read at a time. Those that the slider passes meanwhile are skipped. */
  async #seek(frame: number): Promise<void> {
    const isSeeking = this.#wanted !== undefined;
    this.#wanted = frame;
    if (isSeeking) return;
    for (let sent; sent !== this.#wanted;) await perform(this.workspace, `play off; frame ${(sent = this.#wanted)}`);
    this.#wanted = undefined;
  }
}
