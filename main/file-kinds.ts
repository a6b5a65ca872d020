export const OPEN_FILTERS = [{ name: 'All files', extensions: ['*'] }];
