/** How an atom and its bonds are drawn: the low bits of its style byte. */
export const AtomStyle = { none: 0, spacefill: 1, 'ball-and-stick': 2, tubes: 3, lines: 4 } as const;

/** The bits of a style byte. An atom can be in a cartoon and a surface as well as having its own style. */
export const StyleBits = { atom: 7, cartoon: 8, surface: 16, hidden: 32 } as const;

export const STYLE_NAMES = ['spacefill', 'ball-and-stick', 'tubes', 'lines', 'cartoon', 'surface'] as const;

export type StyleName = (typeof STYLE_NAMES)[number];

/** A model is drawn as up to three shapes, so that restyling some atoms rebuilds no mesh. */
export const LAYERS = ['atom', 'cartoon', 'surface'] as const;

export type LayerName = (typeof LAYERS)[number];

export const hasSticks = (style: number): boolean => style >= AtomStyle['ball-and-stick'];
