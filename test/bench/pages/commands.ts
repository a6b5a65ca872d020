// The command table cannot load in Node.
import { COMMANDS } from '../../../renderer/commands/table/table.ts';

window.commandNames = () => COMMANDS.map(({ name }) => name);
