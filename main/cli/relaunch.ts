import type { RelaunchPlan } from '../model/relaunch';

export function printPlan(plan: RelaunchPlan): void {
  console.error(`In ${plan.folder}, this runs:\n  ${plan.command}`);
  printNotes(plan);
}

export function printNotes({ notes }: RelaunchPlan): void {
  for (const note of notes) console.error(note);
}
