import * as icons from 'lucide-static';
import { STYLE_NAMES } from '../../geometry/styles.ts';
import { SCHEME_NAMES } from '../../scene/color-schemes.ts';
import { type Entry, needing, type Situation, titled } from './action.ts';

const STYLE_ICONS = {
  spacefill: icons.Bubbles,
  'ball-and-stick': icons.Waypoints,
  tubes: icons.Hexagon,
  lines: icons.Activity,
  cartoon: icons.Dna,
  surface: icons.Cloud,
};

/** Styles and colours go to the selection, or to everything while there is none. */
export function editActions({ workspace, scene, hasModels, hasSelection }: Situation) {
  const target = hasSelection ? ' sele' : '';
  const { undo, redo } = workspace.history.labels.value;
  const history = {
    undo: { label: `Undo ${undo ?? ''}`.trim(), icon: icons.Undo2, script: 'undo', keys: ['CmdOrCtrl+Z'], enabled: !!undo },
    redo: {
      label: `Redo ${redo ?? ''}`.trim(),
      icon: icons.Redo2,
      script: 'redo',
      keys: ['CmdOrCtrl+Shift+Z', 'CmdOrCtrl+Y'],
      enabled: !!redo,
    },
  };
  const looks = needing(hasModels, {
    style: {
      label: 'Style',
      icon: icons.Waypoints,
      items: [
        { label: 'Automatic', icon: icons.Sparkles, script: `style auto${target}`, keys: ['0'] },
        'separator',
        ...STYLE_NAMES.map((name, index) => ({
          label: titled(name),
          icon: STYLE_ICONS[name],
          script: `style ${name}${target}`,
          keys: [`${index + 1}`],
        })),
        'separator',
        {
          label: 'Add',
          icon: icons.Layers,
          items: [
            ...STYLE_NAMES.map((name) => ({
              label: titled(name),
              icon: STYLE_ICONS[name],
              script: `overlay ${name}${target}`,
            })),
            'separator',
            { label: 'No Atoms', script: `overlay none${target}` },
          ],
        },
      ],
    },
    color: {
      label: 'Colour',
      icon: icons.Palette,
      items: [
        { label: 'Automatic', icon: icons.Sparkles, script: `color auto${target}` },
        'separator',
        ...SCHEME_NAMES.map((name) => ({
          label: name === 'rainbow' ? 'Rainbow' : `By ${titled(name)}`,
          script: `color ${name}${target}`,
        })),
        'separator',
        { label: 'One Colour…', icon: icons.Pipette, script: 'dialog color' },
        {
          label: 'Opacity',
          icon: icons.Blend,
          items: [100, 75, 50, 25].map((percent) => ({
            label: `${percent}%`,
            script: `opacity ${percent / 100}${target}`,
          })),
        },
      ],
    },
    showAll: { label: 'Show All', icon: icons.Eye, script: 'show; fade none', keys: ['Shift+H'] },
    ligand: {
      label: 'Show Ligand with Surroundings',
      icon: icons.Pill,
      script: `ligand${target}`,
      keys: ['G'],
    },
  });
  const ofSelection = needing(hasSelection, {
    hide: { label: 'Hide', icon: icons.EyeOff, script: 'hide sele; select none', keys: ['H'] },
    isolate: { label: 'Isolate', icon: icons.Focus, script: 'isolate sele', keys: ['I'] },
    fadeRest: { label: 'Fade the Rest', icon: icons.Blend, script: 'fade not sele', keys: ['Shift+I'] },
    label: { label: 'Label', icon: icons.Tag, script: 'label sele', keys: ['T'] },
    measure: { label: 'Keep Measurement', icon: icons.Ruler, script: 'measure', keys: ['M'] },
  });
  const settings = { label: 'Settings…', icon: icons.Settings, script: 'dialog settings', keys: ['CmdOrCtrl+,'] };
  const menu: Entry[] = [
    history.undo,
    history.redo,
    'separator',
    looks.style,
    looks.color,
    looks.ligand,
    'separator',
    ofSelection.hide,
    ofSelection.isolate,
    ofSelection.fadeRest,
    { label: 'Fade', script: 'fade sele', enabled: hasSelection },
    { label: 'Show', script: 'show sele', enabled: hasSelection },
    looks.showAll,
    'separator',
    ofSelection.label,
    { label: 'Remove Labels', script: `unlabel${target}`, keys: ['Shift+T'], enabled: hasModels },
    ofSelection.measure,
    { label: 'Remove Measurements', script: 'unmeasure', keys: ['Shift+M'], enabled: hasModels },
    {
      label: 'Put Moved Parts Back',
      script: 'reset-parts',
      enabled: scene.models.some(({ partTransforms }) => partTransforms.some(Boolean)),
    },
    'separator',
    settings,
  ];
  return { ...history, ...looks, ...ofSelection, settings, menu };
}
