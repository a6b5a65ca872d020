import { selectSets, union } from './selection.ts';
import type { SelectionContext, Step } from './step.ts';
import type { Selection, Subject } from './subject.ts';
import { cite, SelectionError, type Token } from './tokens.ts';
import { readNames } from './values.ts';

const wholeModels = (subjects: readonly Subject[], names: readonly string[]): Selection =>
  selectSets(subjects, (index) => (names.includes(subjects[index].name) ? 'all' : 'none'));

const modelNames = (subjects: readonly Subject[]): string[] => subjects.map(({ name }) => name);

export function selectModels(value: Token): Step {
  const find = readNames(value);
  return ({ subjects }) => {
    const names = find(modelNames(subjects));
    if (!names) throw new SelectionError(`No open model is called ${cite(value)}.`, value);
    return wholeModels(subjects, names);
  };
}

/** The saved selections and models that a word names, or undefined where one name was meant and nothing has it. */
export function selectNamed(word: Token, { subjects, named }: SelectionContext): Step | undefined {
  const names = readNames(word)([...named.keys(), ...modelNames(subjects)]);
  if (!names) return undefined;
  const models = names.filter((name) => !named.has(name));
  return () =>
    names
      .map((name) => named.get(name))
      .reduce<Selection>((sum, saved) => (saved ? union(subjects, sum, saved) : sum), wholeModels(subjects, models));
}
