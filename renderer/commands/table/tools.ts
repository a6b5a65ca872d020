import { command } from '../command.ts';
import { choice } from '../parameters.ts';
import { REACHES, TOOLS } from '../workspace.ts';

export const TOOL_COMMANDS = [
  command(
    'tool',
    [choice(TOOLS)],
    'Choose what a drag does. With `point` it turns the view.',
    ({ workspace }, tool) => {
      workspace.tool.value = tool;
    },
  ),

  command(
    'reach',
    [choice(REACHES)],
    'Whether the rectangle and the lasso take only the atoms in sight, or those behind as well.',
    ({ workspace }, reach) => {
      workspace.reach.value = reach;
    },
  ),
];
